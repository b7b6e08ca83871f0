/* Each measures, and prints its figures beside their targets. */
#ifndef CGRADE_BENCH_TABLES_H
#define CGRADE_BENCH_TABLES_H

#include "class.h"

int speed_tables(const struct setup *setup, struct error *err);
int scale_table(const struct setup *setup, struct error *err);

#endif
