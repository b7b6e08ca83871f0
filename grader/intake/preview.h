/* What grading would read, for --dry-run. */
#ifndef CGRADE_INTAKE_PREVIEW_H
#define CGRADE_INTAKE_PREVIEW_H

#include "intake/listing.h"

/* Adds a few lines on one student: who, which files, and every note. All of it is safe to print.
 * Returns false if their work could not be read, which the lines then say. */
bool preview_student(struct buffer *out, const struct listed_submission *listed,
                     const struct wanted_files *wanted);

#endif
