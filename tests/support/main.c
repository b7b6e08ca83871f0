/* Criterion's own main, with a temporary folder that holds every test's files.
 * Start it at the repository's root; it tests the programs that lie beside it. */
#include <criterion/criterion.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/sanitizer.h"
#include "support/scratch.h"

static bool export_folders(struct arena *arena, const char *root)
{
    char project[PATH_MAX], program[PATH_MAX];
    return realpath(".", project) && realpath("/proc/self/exe", program) &&
           setenv(PROJECT_VARIABLE, project, 1) == 0 &&
           setenv(BUILD_VARIABLE, path_folder(arena, program), 1) == 0 &&
           setenv(SCRATCH_ROOT_VARIABLE, root, 1) == 0;
}

static bool run_tests(struct criterion_test_set *tests)
{
    SCOPED_ARENA(arena);
    const char *temporary = getenv("TMPDIR");
    char *root = arena_printf(&arena, "%s/cgrade-tests-XXXXXX",
                              temporary && temporary[0] == '/' ? temporary : "/tmp");
    /* Open to all, for the tests that go on as an ordinary user. */
    if (!mkdtemp(root) || chmod(root, 0755) < 0 || !export_folders(&arena, root)) {
        perror(root);
        return false;
    }
    sanitizer_log_to(&arena, root);
    bool passed = criterion_run_all_tests(tests);
    const char *findings = sanitizer_findings(&arena, root);
    if (*findings)
        fprintf(stderr, "%s\nFAILED: a sanitizer reported on a test's own process\n", findings);

    struct error err;
    if (folder_remove(root, &err) < 0)
        fprintf(stderr, "%s\n", err.message);
    return passed && !*findings;
}

int main(int argc, char **argv)
{
    struct criterion_test_set *tests = criterion_initialize();
    bool passed = !criterion_handle_args(argc, argv, true) || run_tests(tests);
    criterion_finalize(tests);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
