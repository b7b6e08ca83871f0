/* Sanitizer findings, gathered from files. A process's exit code would not do: cgrade survives the
 * death of a worker, and Criterion has passed a test before its leaks are looked for. */
#ifndef CGRADE_TESTS_SANITIZER_H
#define CGRADE_TESTS_SANITIZER_H

#include "base/arena.h"

/* Makes every program started from now on write its findings into `folder`. */
void sanitizer_log_to(struct arena *arena, const char *folder);

/* All that was written there, or why that cannot be read; "" when nothing was found. */
const char *sanitizer_findings(struct arena *arena, const char *folder);

#endif
