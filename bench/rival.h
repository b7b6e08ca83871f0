/* What a course would do without cgrade: make, and a Criterion binary for each student. */
#ifndef CGRADE_BENCH_RIVAL_H
#define CGRADE_BENCH_RIVAL_H

#include "class.h"

/* Writes FOLDER/suite.c, with a test for each case of FOLDER/listed/. bench/rival.mk runs it. */
int rival_suite_write(const struct setup *setup, struct error *err);

#endif
