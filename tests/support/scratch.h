/* A test's own memory and files. In every helper, a relative path is inside the test's folder. */
#ifndef CGRADE_TESTS_SCRATCH_H
#define CGRADE_TESTS_SCRATCH_H

#include "base/files.h"

/* How main() tells each test where things are. The root holds every test's folder. */
#define PROJECT_VARIABLE "CGRADE_TEST_PROJECT"
#define BUILD_VARIABLE "CGRADE_TEST_BUILD"
#define SCRATCH_ROOT_VARIABLE "CGRADE_TEST_ROOT"

/* Memory that lasts until the test ends. Every string that a helper returns lives here. */
struct arena *test_arena(void);
#define test_printf(...) arena_printf(test_arena(), __VA_ARGS__)

/* The absolute path of something in the repository, or in the build folder under test. */
const char *project_path(const char *path);
const char *build_path(const char *path);

/* The test's folder: empty at first, and removed afterwards even if the test crashes. */
const char *scratch_folder(void);

/* `path` made absolute. */
const char *scratch_path(const char *path);

/* A path beside the test's folder, for what the test itself should not find in there. */
const char *scratch_aside(const char *name);

/* Each makes any missing parent folders, and returns the absolute path. */
const char *write_file(const char *path, const char *text);
const char *write_bytes(const char *path, struct bytes content);
const char *make_folder(const char *path);

const char *read_file(const char *path);
struct bytes read_bytes(const char *path);
bool path_exists(const char *path);

/* Lets many tests share one costly set-up. The first test to ask for `name` runs `fill`, during
 * which the shared folder stands in for its own; the others wait. Returns that folder, for reading
 * only. If `fill` fails, the next test to ask runs it afresh. */
const char *shared_folder(const char *name, void (*fill)(void));

#endif
