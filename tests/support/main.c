/* Criterion's own main, inside a temporary folder that holds every test's files. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/scratch.h"

static bool run_in(char *root, struct criterion_test_set *tests)
{
    /* Open to all, for the tests that go on as an ordinary user. */
    if (!mkdtemp(root) || chmod(root, 0755) < 0 || setenv(SCRATCH_ROOT_VARIABLE, root, 1) < 0) {
        perror(root);
        return false;
    }
    bool passed = criterion_run_all_tests(tests);
    struct error err;
    if (folder_remove(root, &err) < 0)
        fprintf(stderr, "%s\n", err.message);
    return passed;
}

int main(int argc, char **argv)
{
    SCOPED_ARENA(arena);
    const char *temporary = getenv("TMPDIR");
    char *root = arena_printf(&arena, "%s/cgrade-tests-XXXXXX",
                              temporary && temporary[0] == '/' ? temporary : "/tmp");
    struct criterion_test_set *tests = criterion_initialize();
    bool passed = !criterion_handle_args(argc, argv, true) || run_in(root, tests);
    criterion_finalize(tests);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
