#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "intake/gather.h"
#include "intake/read.h"

static int read_one_folder(struct arena *arena, const char *path, const struct wanted_files *wanted,
                           struct submission *submission, struct error *err)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return error_errno(err, "cannot read %s", path);
    struct listed_submission listed = {.id = listing_id_for(arena, path_base(real)), .path = real};
    return submission_read_listed(arena, &listed, wanted, submission, err);
}

static int check_paths(const string_list *paths, struct error *err)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        struct stat status;
        if (lstat(path, &status) < 0) {
            error_set(err, ERROR_INPUT, errno, "cannot read %s", path);
            return -1;
        }
        if (S_ISDIR(status.st_mode))
            return error_input(err, "%s is a folder; give either one folder or files", path);
        for (size_t j = 0; j < i; j++)
            if (text_equal(path_base(paths->items[j]), path_base(path)))
                return error_input(err, "%s and %s have the same name; check one at a time",
                                   paths->items[j], path);
    }
    return 0;
}

static const char *name_for(const struct wanted_files *wanted, const char *path)
{
    for (size_t i = 0; i < wanted->sources.count; i++)
        if (text_equal(path_base(wanted->sources.items[i]), path_base(path)))
            return wanted->sources.items[i];
    return path_base(path);
}

int submission_read_named(struct arena *arena, const string_list *paths,
                          const struct wanted_files *wanted, struct submission *submission,
                          struct error *err)
{
    const char *first = paths->items[0];
    if (paths->count == 1 && path_is_folder(first))
        return read_one_folder(arena, first, wanted, submission, err);
    if (check_paths(paths, err) < 0)
        return -1;
    *submission = (struct submission){.id = listing_id_for(arena, path_base(first))};
    struct gathering gathering = {.arena = arena,
                                  .wanted = wanted,
                                  .submission = submission,
                                  .beside = path_folder(arena, first)};
    for (size_t i = 0; i < paths->count; i++) {
        struct item item;
        const char *path = paths->items[i];
        if (item_from_disk(arena, name_for(wanted, path), path, &item, err) < 0 ||
            gather_item(&gathering, &item, err) < 0)
            return -1;
    }
    return gather_finish(&gathering, err);
}
