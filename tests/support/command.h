/* Runs programs in the test's folder, with no input and a cache folder of the test's own.
 * The test fails if one runs for minutes, or if a sanitizer reports on any of its processes. */
#ifndef CGRADE_TESTS_COMMAND_H
#define CGRADE_TESTS_COMMAND_H

#include "base/files.h"

struct command_result {
    int status;            /* the exit code, or 128 plus the signal */
    const char *out, *err; /* all that it printed */
};

/* Runs the cgrade under test: run_cgrade("check", "a.c", "--assignment", "assignment"). */
#define run_cgrade(...) run_command((const char *[]){cgrade_path(), __VA_ARGS__, NULL})
const char *cgrade_path(void);

/* Runs `sh -c`, in which `cgrade` is the one under test. */
PRINTF_LIKE(1) struct command_result run_shell(const char *format, ...);

/* `argv` ends in NULL. */
struct command_result run_command(const char *const *argv);

/* The two halves of run_command(), for a test that acts while the program runs. */
struct running_command {
    pid_t pid; /* also its process group */
    const char *name;
    const char *logs;
};

struct running_command command_start(const char *const *argv);
struct command_result command_finish(struct running_command command);

#endif
