#include "support/machine.h"

#include <glob.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/landlock.h"
#include "support/support.h"

const char *as_root(void)
{
    if (geteuid() != 0)
        cr_skip_test("the tests do not run as root");
    return "";
}

const char *as_ordinary_user(void)
{
    if (geteuid() != 0)
        return "";
    /* An id for each test, since the limit on processes counts all of a user's. */
    enum { FIRST_ID = 0x60000000 };
    int id = FIRST_ID + getpid();
    const char *prefix = test_printf("setpriv --reuid %d --regid %d --clear-groups", id, id);
    if (run_shell("%s true", prefix).status != 0)
        cr_skip_test("root cannot become another user here");
    return prefix;
}

const char *without_user_namespaces(void)
{
    const char *prefix =
        test_printf("%s bwrap --unshare-user --disable-userns --dev-bind / /", as_ordinary_user());
    if (run_shell("%s true", prefix).status != 0)
        cr_skip_test("bubblewrap cannot take user namespaces away here");
    return prefix;
}

void need_landlock(void)
{
    if (landlock_ask(&(struct landlock_rights){0}) < 0)
        cr_skip_test("the kernel has no Landlock");
}

void need_bubblewrap(const char *prefix)
{
    if (run_shell("%s bwrap --unshare-all --ro-bind / / --proc /proc true", prefix).status != 0)
        cr_skip_test("bubblewrap does not work here");
}

struct running_command grading_start(const char *prefix, const char *flags)
{
    /* Another user may not be able to reach the build folder. */
    if (!path_exists("cgrade"))
        cr_assert(chmod(write_bytes("cgrade", read_bytes(cgrade_path())), 0755) == 0);
    cr_assert(chmod(scratch_folder(), 0777) == 0 && chmod(make_folder("tmp"), 0777) == 0 &&
              prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    const char *script = test_printf("TMPDIR=$PWD/tmp exec %s ./cgrade grade submissions "
                                     "--assignment assignment --out reports --no-cache %s",
                                     prefix, flags);
    return command_start((const char *[]){"/bin/sh", "-c", script, NULL});
}

struct command_result grade_after(const char *prefix, const char *flags)
{
    return command_finish(grading_start(prefix, flags));
}

bool grading_holds_file(const char *name)
{
    glob_t found = {0};
    bool held = glob(test_printf("%s/*/*/*/%s", scratch_path("tmp"), name), 0, NULL, &found) == 0;
    globfree(&found);
    return held;
}

void expect_nothing_left(void)
{
    enum { PAUSE_US = 10 * 1000, MOST_PAUSES = 2000 };
    pid_t child;
    for (int pauses = 0; (child = waitpid(-1, NULL, WNOHANG)) >= 0 && pauses < MOST_PAUSES;)
        if (child == 0) {
            usleep(PAUSE_US);
            pauses++;
        }
    cr_expect(child < 0, "a process has outlived cgrade");
    expect_text(run_shell("ls -A tmp").out, "");
}
