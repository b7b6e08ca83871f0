#include <dirent.h>
#include <sys/stat.h>

#include "intake/gather.h"
#include "intake/read.h"

struct walk {
    struct gathering gathering;
    const char *root;
    size_t entries;
};

/* Like folder_list(), but it stops at the limit, however many files there are. */
static int list_within_limit(struct walk *walk, const char *path, string_list *names,
                             struct error *err)
{
    struct arena *arena = walk->gathering.arena;
    DIR *folder = opendir(path);
    if (!folder)
        return error_errno(err, "cannot open the folder %s", path);
    int code = 0;
    while (walk->entries <= MOST_ENTRIES) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        code = errno;
        if (!entry)
            break;
        if (text_equal(entry->d_name, ".") || text_equal(entry->d_name, ".."))
            continue;
        LIST_PUSH(arena, names, arena_strdup(arena, entry->d_name));
        walk->entries++;
    }
    closedir(folder);
    if (walk->entries > MOST_ENTRIES)
        gather_refuse(&walk->gathering, "The submission holds more than the limit of %d files.",
                      MOST_ENTRIES);
    strings_sort(names);
    errno = code;
    return code ? error_errno(err, "cannot read the folder %s", path) : 0;
}

static int walk_folder(struct walk *walk, const char *inside, int depth, struct error *err)
{
    struct gathering *gathering = &walk->gathering;
    struct arena *arena = gathering->arena;
    string_list names = {0};
    if (list_within_limit(walk, depth ? path_join(arena, walk->root, inside) : walk->root, &names,
                          err) < 0)
        return -1;
    for (size_t i = 0; i < names.count && !gathering->submission->refusal; i++) {
        const char *name = path_join(arena, inside, names.items[i]);
        const char *path = path_join(arena, walk->root, name);
        bool wanted = strings_contain(&gathering->wanted->sources, name);
        if (!wanted && gather_is_litter(names.items[i])) {
            LIST_PUSH(arena, &gathering->unused, name);
            continue;
        }
        struct stat status;
        if (lstat(path, &status) < 0)
            return error_errno(err, "cannot read %s", path);
        int outcome = 0;
        if (wanted || !S_ISDIR(status.st_mode))
            outcome = gather_file(gathering, name, path, err);
        else if (depth < MOST_DEPTH)
            outcome = walk_folder(walk, name, depth + 1, err);
        else
            gather_note(gathering, "%s was left out: it lies deeper than the limit of %d folders.",
                        name, MOST_DEPTH);
        if (outcome < 0)
            return -1;
    }
    return 0;
}

int submission_read_listed(struct arena *arena, const struct listed_submission *listed,
                           const struct wanted_files *wanted, struct submission *submission,
                           struct error *err)
{
    *submission = (struct submission){.id = listed->id};
    struct walk walk = {.gathering = {.arena = arena, .wanted = wanted, .submission = submission},
                        .root = listed->path};
    if (listed->renamed)
        LIST_PUSH(
            arena, &submission->attention,
            "The folder's name is too long or is not printable UTF-8, so this id stands for it.");
    struct stat status;
    if (lstat(listed->path, &status) < 0)
        return error_errno(err, "cannot read %s", listed->path);
    if (!S_ISDIR(status.st_mode))
        gather_refuse(&walk.gathering, "The submission is %s, not a folder, and was not read.",
                      gather_kind(status.st_mode));
    else if (walk_folder(&walk, ".", 0, err) < 0)
        return -1;
    gather_finish(&walk.gathering);
    return 0;
}
