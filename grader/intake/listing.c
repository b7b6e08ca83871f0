#include "intake/listing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/digest.h"
#include "intake/gather.h"

/* An id and what reports add to it must fit a file name of 255 bytes. */
enum { MOST_ID_BYTES = 240, SHORTENED_ID_BYTES = 200, TAG_DIGITS = 12 };

/* Ends `id` with a tag that depends on the folder's name alone, and so is the same in every run. */
static const char *tagged(struct arena *arena, const char *id, const char *name)
{
    size_t size = strnlen(id, SHORTENED_ID_BYTES);
    while ((id[size] & 0xc0) == 0x80)
        size--;
    return arena_printf(arena, "%.*s~%.*s", (int)size, id, TAG_DIGITS,
                        digest_of(arena, bytes_of(name)));
}

const char *listing_id_for(struct arena *arena, const char *name)
{
    const char *id = text_visible_line(arena, bytes_of(name));
    return strlen(id) > MOST_ID_BYTES ? tagged(arena, id, name) : id;
}

static int compare_ids(const void *a, const void *b)
{
    const struct listed_submission *left = a;
    const struct listed_submission *right = b;
    int order = strcmp(left->id, right->id);
    if (!order)
        order = left->renamed - right->renamed;
    return order ? order : strcmp(left->path, right->path);
}

/* An escaped name may equal another folder's real name, which then keeps it. */
static void sort_and_separate(struct arena *arena, struct listing *listing)
{
    struct listed_submission *all = listing->submissions.items;
    for (bool clashed = true; clashed;) {
        qsort(all, listing->submissions.count, sizeof *all, compare_ids);
        clashed = false;
        for (size_t i = listing->submissions.count - 1; i > 0; i--) {
            if (!text_equal(all[i].id, all[i - 1].id))
                continue;
            all[i].id =
                tagged(arena, all[i].id, path_join(arena, all[i].id, path_base(all[i].path)));
            clashed = true;
        }
    }
}

static bool is_same_file(const struct stat *status, const char *path)
{
    struct stat other;
    return stat(path, &other) == 0 && other.st_dev == status->st_dev &&
           other.st_ino == status->st_ino;
}

/* Why an entry is no submission, or NULL. A link or a device may stand where a student's folder
 * should, so it is listed, to be refused when it is read. */
static const char *reason_to_skip(const char *path, const char *out_folder)
{
    struct stat status;
    if (gather_is_litter(path_base(path)))
        return "it is hidden or belongs to a tool";
    if (lstat(path, &status) < 0)
        return NULL;
    if (S_ISREG(status.st_mode))
        return "it is a file, not a student's folder";
    return is_same_file(&status, out_folder) ? "the reports go there" : NULL;
}

static int check_folder(const char *folder, const char *out_folder, struct error *err)
{
    struct stat status;
    if (stat(folder, &status) < 0) {
        error_set(err, ERROR_INPUT, errno, "cannot find submissions in %s", folder);
        return -1;
    }
    if (!S_ISDIR(status.st_mode))
        return error_input(err, "%s is not a folder; give one that holds a folder for each student",
                           folder);
    if (is_same_file(&status, out_folder))
        return error_input(err,
                           "the reports cannot go among the submissions in %s; choose another "
                           "folder with --out",
                           folder);
    return 0;
}

int listing_read(struct arena *arena, const char *folder, const char *out_folder,
                 struct listing *listing, struct error *err)
{
    *listing = (struct listing){0};
    string_list names = {0};
    string_list skipped = {0};
    if (check_folder(folder, out_folder, err) < 0 || folder_list(arena, folder, &names, err) < 0)
        return -1;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(arena, folder, names.items[i]);
        const char *id = listing_id_for(arena, names.items[i]);
        const char *reason = reason_to_skip(path, out_folder);
        if (reason) {
            LIST_PUSH(arena, &skipped, id);
            LIST_PUSH(
                arena, &listing->warnings,
                arena_printf(arena, "%s is not graded: %s", path_join(arena, folder, id), reason));
        } else {
            LIST_PUSH(arena, &listing->submissions,
                      (struct listed_submission){id, path, !text_equal(id, names.items[i])});
        }
    }
    if (!listing->submissions.count)
        return error_input(err,
                           "no submissions in %s: it should hold a folder for each student, "
                           "but %s%s",
                           folder, skipped.count ? "has only " : "is empty",
                           gather_some_names(arena, &skipped));
    sort_and_separate(arena, listing);
    return 0;
}
