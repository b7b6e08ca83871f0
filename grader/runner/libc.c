/* Library functions that behave differently in the sandbox, and the hook for missing ones. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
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
