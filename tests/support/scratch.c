#include "support/scratch.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Criterion gives every test a process, so these belong to one test. */
static struct arena memory;
static const char *home, *current;
static pid_t owner;

struct arena *test_arena(void)
{
    return &memory;
}

static const char *path_under(const char *variable, const char *path)
{
    const char *folder = getenv(variable);
    cr_assert_not_null(folder, "%s is not set", variable);
    return path_join(&memory, folder, path);
}

const char *project_path(const char *path)
{
    return path_under(PROJECT_VARIABLE, path);
}

const char *build_path(const char *path)
{
    return path_under(BUILD_VARIABLE, path);
}

static const char *root_path(const char *name)
{
    return path_under(SCRATCH_ROOT_VARIABLE, name);
}

static void remove_home(void)
{
    struct error ignored; /* the run's folder goes at the end, with whatever is left here */
    if (getpid() == owner)
        (void)folder_remove(home, &ignored);
}

const char *scratch_aside(const char *name)
{
    if (!home) {
        char *pattern = arena_strdup(&memory, root_path("XXXXXX"));
        cr_assert(mkdtemp(pattern) && chmod(pattern, 0755) == 0, "cannot create %s", pattern);
        home = pattern;
        owner = getpid();
        atexit(remove_home);
    }
    return path_join(&memory, home, name);
}

static const char *make_absolute_folder(const char *path)
{
    struct error err;
    cr_assert(folder_make(path, &err) == 0, "%s", err.message);
    return path;
}

const char *scratch_folder(void)
{
    if (!current)
        current = make_absolute_folder(scratch_aside("work"));
    return current;
}

const char *scratch_path(const char *path)
{
    return path[0] == '/' ? path : path_join(&memory, scratch_folder(), path);
}

const char *make_folder(const char *path)
{
    return make_absolute_folder(scratch_path(path));
}

const char *write_bytes(const char *path, struct bytes content)
{
    struct error err;
    path = scratch_path(path);
    make_folder(path_folder(&memory, path));
    cr_assert(file_write(path, content, 0644, &err) == 0, "%s", err.message);
    return path;
}

const char *write_file(const char *path, const char *text)
{
    return write_bytes(path, bytes_of(text));
}

struct bytes read_bytes(const char *path)
{
    struct error err;
    struct bytes content = {0};
    cr_assert(file_read(&memory, scratch_path(path), SIZE_MAX, 0, &content, &err) == 0, "%s",
              err.message);
    return content;
}

const char *read_file(const char *path)
{
    return read_bytes(path).data;
}

bool path_exists(const char *path)
{
    struct stat status;
    return lstat(scratch_path(path), &status) == 0;
}

const char *shared_folder(const char *name, void (*fill)(void))
{
    const char *folder = root_path(test_printf("shared-%s", name));
    const char *done = test_printf("%s.done", folder);
    SCOPED_FD lock = open(test_printf("%s.lock", folder), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    cr_assert(lock >= 0 && flock(lock, LOCK_EX) == 0, "cannot lock %s", folder);
    if (path_exists(done))
        return folder;

    struct error err;
    cr_assert(folder_remove(folder, &err) == 0, "%s", err.message);
    const char *own = current;
    current = make_absolute_folder(folder);
    fill();
    current = own;
    write_file(done, "");
    return folder;
}
