#include <limits.h>
#include <stdlib.h>
#include <string.h>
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

/* The only name that ends in .c, or NULL. */
static const char *only_c_file(const string_list *names)
{
    const char *found = NULL;
    for (size_t i = 0; i < names->count; i++) {
        if (!text_ends_with(names->items[i], ".c"))
            continue;
        if (found)
            return NULL;
        found = names->items[i];
    }
    return found;
}

static const char *name_for(struct gathering *gathering, const string_list *paths, const char *path)
{
    const string_list *sources = &gathering->wanted->sources;
    const char *base = path_base(path);
    for (size_t i = 0; i < sources->count; i++)
        if (text_equal(path_base(sources->items[i]), base))
            return sources->items[i];
    const char *source = only_c_file(sources);
    if (!source || path != only_c_file(paths))
        return base;
    gather_note(gathering, "%s was checked as %s. Hand it in under that name.", base, source);
    return source;
}

/* The x.h of a line that reads #include "x.h", or NULL. */
static const char *included_header(struct arena *arena, struct bytes line)
{
    struct bytes directive = bytes_cut(&line, bytes_of("\""));
    if (!memchr(directive.data, '#', directive.size) ||
        !memmem(directive.data, directive.size, "include", strlen("include")))
        return NULL;
    struct bytes quoted = bytes_cut(&line, bytes_of("\""));
    const char *name = arena_copy(arena, quoted.data, quoted.size);
    return text_ends_with(name, ".h") && !strchr(name, '/') ? name : NULL;
}

/* The compiler would find these, so a student does not think of naming them. */
static int gather_headers(struct gathering *gathering, const char *folder, struct error *err)
{
    struct arena *arena = gathering->arena;
    for (size_t i = 0; i < gathering->files.count; i++)
        for (struct bytes rest = gathering->files.items[i].content; rest.size;) {
            const char *name = included_header(arena, bytes_cut(&rest, bytes_of("\n")));
            if (!name || files_find(&gathering->files, name) ||
                strings_contain(&gathering->wanted->supplied, name))
                continue;
            const char *path = path_join(arena, folder, name);
            if (path_is_file(path) && gather_file(gathering, name, path, err) < 0)
                return -1;
        }
    return 0;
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
    struct gathering gathering = {.arena = arena, .wanted = wanted, .submission = submission};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (gather_file(&gathering, name_for(&gathering, paths, path), path, err) < 0)
            return -1;
    }
    if (gather_headers(&gathering, path_folder(arena, first), err) < 0)
        return -1;
    gather_finish(&gathering);
    return 0;
}
