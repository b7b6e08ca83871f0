/* A generated class of right magic-square solutions. */
#ifndef CGRADE_BENCH_CLASS_H
#define CGRADE_BENCH_CLASS_H

#include "base/error.h"

/* Writes FOLDER/submissions/, in which no two sources or objects are alike, and lists the sources
 * in FOLDER/sources.txt. */
int class_write(const char *folder, int students, struct error *err);

/* Fails unless FOLDER/reports/ gives every student full marks: a wrong run's time means nothing. */
int class_check_marks(const char *folder, int students, struct error *err);

#endif
