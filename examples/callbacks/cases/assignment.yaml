title: Functions as arguments
header: arrays.h
sources: [arrays.c]
forbidden: [qsort, qsort_r]
