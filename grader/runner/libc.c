/* Library functions that behave differently in the sandbox, and the hook for missing ones. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

#include "runner/runner.h"

EXPORTED _Noreturn void cgrade_missing(const char *name);
EXPORTED void cgrade_expect_crash(void);

/* A suite's test that should end in a signal calls this, since the crash is then no error. */
void cgrade_expect_crash(void)
{
    VALGRIND_DISABLE_ERROR_REPORTING;
}

/* The stub of a function that the student left out calls this. */
void cgrade_missing(const char *name)
{
    crash_note_frames();
    child_fault(FAULT_MISSING, name);
}

/* The filter would stop these anyway, but with signals blocked, so that no line could be named. */
static void *real_if_allowed(const char *name)
{
    if (!child.shared->process_limit && child.shared->filter_bytes) {
        crash_note_frames();
        child_fault(FAULT_FORBIDDEN, name);
    }
    return dlsym(RTLD_NEXT, name);
}

EXPORTED int system(const char *command)
{
    int (*real)(const char *) = (int (*)(const char *))real_if_allowed("system");
    return real(command);
}

EXPORTED FILE *popen(const char *command, const char *modes)
{
    FILE *(*real)(const char *, const char *) =
        (FILE * (*)(const char *, const char *)) real_if_allowed("popen");
    return real(command, modes);
}

/* These names lead through /proc, which is out of reach. */
static int standard_fd(const char *path)
{
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int fd = 0; path && fd < 3; fd++)
        if (strcmp(path, names[fd]) == 0)
            return fd;
    return -1;
}

EXPORTED FILE *fopen(const char *filename, const char *modes)
{
    FILE *(*real)(const char *, const char *) =
        (FILE * (*)(const char *, const char *)) dlsym(RTLD_NEXT, "fopen");
    return standard_fd(filename) < 0 ? real(filename, modes)
                                     : fdopen(dup(standard_fd(filename)), modes);
}

EXPORTED FILE *freopen(const char *filename, const char *modes, FILE *stream)
{
    FILE *(*real)(const char *, const char *, FILE *) =
        (FILE * (*)(const char *, const char *, FILE *)) dlsym(RTLD_NEXT, "freopen");
    if (standard_fd(filename) < 0)
        return real(filename, modes, stream);
    fflush(stream);
    return dup2(standard_fd(filename), fileno(stream)) < 0 ? NULL : stream;
}

/* libc's own looks only in /tmp, which is out of reach. */
EXPORTED FILE *tmpfile(void)
{
    char name[] = "tmpXXXXXX";
    int fd = mkstemp(name);
    if (fd < 0)
        return NULL;
    unlink(name);
    return fdopen(fd, "w+");
}
