/* Running cgrade as another user or under another sandbox layer, and seeing what it leaves. */
#ifndef CGRADE_TESTS_MACHINE_H
#define CGRADE_TESTS_MACHINE_H

#include "support/command.h"

/* Each gives the words that go before a command, or skips the test where that cannot be had. */
const char *as_root(void);
const char *as_ordinary_user(void);
const char *without_user_namespaces(void);

/* Skips the test unless the machine offers that layer to a command that follows `prefix`. */
void need_landlock(void);
void need_bubblewrap(const char *prefix);

/* Starts grading submissions/ into reports/ after `prefix`, with tmp/ as the temporary folder.
 * Whatever outlives cgrade becomes a child of the test. */
struct running_command grading_start(const char *prefix, const char *flags);
struct command_result grade_after(const char *prefix, const char *flags);

/* Whether some process of that grading has a file of this name in its build or scratch folder. */
bool grading_holds_file(const char *name);

/* Fails unless every process of that grading ends, and tmp/ is empty. */
void expect_nothing_left(void);

#endif
