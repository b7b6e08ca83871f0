#include "measure.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"

enum { SAMPLE_MS = 50, PROC_FILE_BYTES = 8192 };

static double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Empty once the process has gone. file_read() will not do: these files claim a size of 0. */
static const char *read_proc(struct arena *arena, long pid, const char *name)
{
    char *text = arena_alloc(arena, PROC_FILE_BYTES + 1);
    SCOPED_FD fd = open(arena_printf(arena, "/proc/%ld/task/%ld/%s", pid, pid, name), O_RDONLY);
    return fd >= 0 && read(fd, text, PROC_FILE_BYTES) > 0 ? text : "";
}

static long peak_kb(struct arena *arena, long pid)
{
    const char *line = strstr(read_proc(arena, pid, "status"), "VmHWM:");
    return line ? strtol(line + strlen("VmHWM:"), NULL, 10) : 0;
}

/* Pages that the workers share count once for each, so this errs on the high side. */
static long peak_kb_with_workers(pid_t pid)
{
    SCOPED_ARENA(arena);
    const char *name = read_proc(&arena, pid, "comm");
    string_list children = {0};
    strings_add_words(&arena, &children, read_proc(&arena, pid, "children"));
    long total = peak_kb(&arena, pid);
    for (size_t i = 0; i < children.count; i++) {
        long child = strtol(children.items[i], NULL, 10);
        if (text_equal(read_proc(&arena, child, "comm"), name))
            total += peak_kb(&arena, child);
    }
    return total;
}

static pid_t start(const char *command)
{
    SCOPED_ARENA(arena);
    string_list argv = {0};
    strings_add_words(&arena, &argv, command);
    LIST_PUSH(&arena, &argv, NULL);
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    if (freopen("/dev/null", "w", stdout))
        execvp(argv.items[0], (char *const *)argv.items);
    perror(argv.items[0]);
    _exit(EXIT_FAILURE);
}

int measure(const char *command, struct cost *cost, struct error *err)
{
    *cost = (struct cost){0};
    double started = now_seconds();
    pid_t pid = start(command);
    SCOPED_FD ended = pid < 0 ? -1 : (int)syscall(SYS_pidfd_open, pid, 0);
    if (ended < 0)
        return error_errno(err, "cannot start %s", command);
    while (poll(&(struct pollfd){.fd = ended, .events = POLLIN}, 1, SAMPLE_MS) == 0) {
        long kb = peak_kb_with_workers(pid);
        cost->own_kb = kb > cost->own_kb ? kb : cost->own_kb;
    }
    int status;
    struct rusage usage;
    if (wait4(pid, &status, 0, &usage) < 0 || status != 0)
        return error_grader(err, "this failed: %s", command);
    cost->seconds = now_seconds() - started;
    cost->largest_kb = usage.ru_maxrss;
    return 0;
}
