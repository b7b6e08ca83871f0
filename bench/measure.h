/* What one command costs. */
#ifndef CGRADE_BENCH_MEASURE_H
#define CGRADE_BENCH_MEASURE_H

#include "base/error.h"

struct cost {
    double seconds;  /* on the wall clock */
    long own_kb;     /* the peak memory of the program and its forked workers, added up */
    long largest_kb; /* that of the largest single process, the tools that it started included */
};

/* Runs a command, given as words separated by spaces, with its standard output discarded.
 * Returns -1 with `err` set unless it exits 0. */
int measure(const char *command, struct cost *cost, struct error *err);

#endif
