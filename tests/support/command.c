#include "support/command.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/sanitizer.h"
#include "support/scratch.h"

enum { SAFETY_SECONDS = 240, CANNOT_START = 127, SIGNALLED = 128 };

const char *cgrade_path(void)
{
    return build_path("cgrade");
}

static bool redirect(int fd, const char *path, int flags)
{
    SCOPED_FD opened = open(path, flags | O_CLOEXEC, 0644);
    return opened >= 0 && dup2(opened, fd) == fd;
}

static void set_environment(const char *logs, const char *cache)
{
    const char *path = getenv("PATH");
    setenv("PATH", test_printf("%s:%s", build_path(""), path ? path : "/usr/bin:/bin"), 1);
    setenv("XDG_CACHE_HOME", cache, 1);
    sanitizer_log_to(test_arena(), logs);
    static const char *const inherited[] = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "BXFI_MAP"};
    for (size_t i = 0; i < COUNT_OF(inherited); i++)
        unsetenv(inherited[i]);
}

/* Leaves the child as a shell would start it, whatever Criterion and its caller had set up. */
static bool isolate_child(const char *logs, const char *folder)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    bool ready = setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
                 redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
                 redirect(STDOUT_FILENO, test_printf("%s/out", logs), O_WRONLY | O_APPEND) &&
                 redirect(STDERR_FILENO, test_printf("%s/err", logs), O_WRONLY | O_APPEND) &&
                 chdir(folder) == 0;
    closefrom(STDERR_FILENO + 1);
    return ready;
}

struct running_command command_start(const char *const *argv)
{
    static unsigned started;
    const char *logs = scratch_aside(test_printf("command-%u", started++));
    const char *cache = scratch_aside("cache"), *folder = scratch_folder();
    write_file(test_printf("%s/out", logs), "");
    write_file(test_printf("%s/err", logs), "");

    pid_t pid = fork();
    cr_assert(pid >= 0, "cannot fork for %s", argv[0]);
    if (pid == 0) {
        set_environment(logs, cache);
        if (isolate_child(logs, folder))
            execvp(argv[0], (char *const *)argv);
        perror(argv[0]);
        _exit(CANNOT_START);
    }
    setpgid(pid, pid); /* the child does so too; whichever is first makes the group */
    return (struct running_command){pid, argv[0], logs};
}

static void interrupt_only(int number)
{
    (void)number;
}

/* Returns false after killing a command that did not end in time. */
static bool wait_safely(pid_t pid, int *status)
{
    struct sigaction wake = {.sa_handler = interrupt_only};
    sigaction(SIGALRM, &wake, NULL);
    alarm(SAFETY_SECONDS);
    bool ended = waitpid(pid, status, 0) == pid;
    alarm(0);
    if (!ended) {
        kill(-pid, SIGKILL);
        waitpid(pid, status, 0);
    }
    return ended;
}

struct command_result command_finish(struct running_command command)
{
    int status = 0;
    bool ended = wait_safely(command.pid, &status);
    struct command_result result = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
        .out = read_file(test_printf("%s/out", command.logs)),
        .err = read_file(test_printf("%s/err", command.logs)),
    };
    const char *findings = sanitizer_findings(test_arena(), command.logs);
    cr_assert(!*findings, "a sanitizer reported on %s:\n%.8000s", command.name, findings);
    cr_assert(ended, "%s was still running after %d s:\n%.2000s", command.name, SAFETY_SECONDS,
              result.err);
    return result;
}

struct command_result run_command(const char *const *argv)
{
    return command_finish(command_start(argv));
}

struct command_result run_shell(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *script = arena_vprintf(test_arena(), format, args);
    va_end(args);
    return run_command((const char *[]){"/bin/sh", "-c", script, NULL});
}
