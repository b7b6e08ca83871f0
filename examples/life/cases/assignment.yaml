title: The Game of Life
header: life.h
sources: [life.c]
