/* Why a step could not be done. A student's fault is never one of these: it is a verdict. */
#ifndef CGRADE_BASE_ERROR_H
#define CGRADE_BASE_ERROR_H

#include <errno.h>

#include "base/arena.h"

/* The values are the exit codes. */
enum error_kind {
    ERROR_INPUT = 2,  /* the command line or the assignment */
    ERROR_GRADER = 3, /* cgrade or the machine */
};

struct error {
    enum error_kind kind;
    char message[4096];
};

/* The arguments may include the old `err->message`. A non-zero `code` adds its strerror(). */
PRINTF_LIKE(4)
void error_set(struct error *err, enum error_kind kind, int code, const char *format, ...);

/* Each fills `err` and is -1, for `return error_input(...)`. */
#define error_input(err, ...) (error_set(err, ERROR_INPUT, 0, __VA_ARGS__), -1)
#define error_grader(err, ...) (error_set(err, ERROR_GRADER, 0, __VA_ARGS__), -1)
#define error_errno(err, ...) (error_set(err, ERROR_GRADER, errno, __VA_ARGS__), -1)

#endif
