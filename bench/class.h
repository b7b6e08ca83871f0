/* A generated class of right magic-square solutions. */
#ifndef CGRADE_BENCH_CLASS_H
#define CGRADE_BENCH_CLASS_H

#include "measure.h"

struct setup {
    const char *cgrade, *folder, *cores;
};

/* Writes FOLDER/N/, a class of N in which no two sources or objects are alike, and lists the
 * sources in FOLDER/N.txt. */
int class_write(const struct setup *setup, int students, struct error *err);

/* Grades that class into FOLDER/reports/. Fails unless everyone has full marks, since a wrong run's
 * time means nothing. */
int class_grade_timed(const struct setup *setup, int students, const char *flags, struct cost *cost,
                      struct error *err);

/* Writes FOLDER/listed/, the assignment without its sweeps. */
int listed_assignment_write(const struct setup *setup, struct error *err);

#endif
