#include "intake/input.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "intake/names.h"
#include "intake/site.h"

enum { MOST_WRAPPERS = 4 };

static bool holds_source(const struct input *input, const struct level *level)
{
    for (size_t i = 0; i < level->entries.count; i++)
        if (!level->entries.items[i].is_folder &&
            name_among(level->entries.items[i].name, &input->request->wanted->sources))
            return true;
    return false;
}

static bool folder_holds_source(const struct input *input, const struct level *above,
                                const struct entry *folder)
{
    struct level inside = level_inside(input, above, folder);
    return holds_source(input, &inside);
}

static bool is_part_of_a_project(const char *name)
{
    static const char *const names[] = {"src", "include", "build", "bin", "obj", "test", "tests"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    return false;
}

/* Taking a class for one student would lose the others, so in doubt it is a class. */
static bool is_one_students(const struct input *input, const struct level *level)
{
    const struct wanted_files *wanted = input->request->wanted;
    bool found = holds_source(input, level);
    for (size_t i = 0; i < level->entries.count; i++) {
        const struct entry *entry = &level->entries.items[i];
        if (entry->is_folder && !is_part_of_a_project(entry->name))
            return false;
        if (entry_may_be_work(entry) && !name_among(entry->name, &wanted->sources) &&
            !name_among(entry->name, &wanted->supplied) && !name_is_like(entry->name, "main.c"))
            return false;
        found =
            found || (text_equal(entry->name, "src") && folder_holds_source(input, level, entry));
    }
    return found;
}

/* The level's only folder, unless someone's work lies beside it. Its own zip may. */
static const struct entry *only_folder(struct arena *arena, const struct level *level)
{
    const struct entry *folder = NULL;
    for (size_t i = 0; i < level->entries.count; i++) {
        if (level->entries.items[i].is_folder && folder)
            return NULL;
        if (level->entries.items[i].is_folder)
            folder = &level->entries.items[i];
    }
    for (size_t i = 0; i < level->entries.count && folder; i++)
        if (entry_may_be_work(&level->entries.items[i]) &&
            !text_equal(name_stem(arena, level->entries.items[i].name), folder->name))
            return NULL;
    return folder;
}

/* A class of one and a wrapping folder look alike. Archives mostly have such a folder, whereas on
 * the disk the user could have named it, so there it takes more to be convinced. */
static bool is_class(const struct input *input, const struct level *level)
{
    if (site_recognises(level))
        return true;
    if (is_one_students(input, level))
        return false;
    bool on_disk = input->archive.fd < 0;
    size_t students = 0;
    size_t enough = text_ends_with(level->path, "submissions") ? 1 : 2 + on_disk;
    for (size_t i = 0; i < level->entries.count && students < enough; i++) {
        const struct entry *entry = &level->entries.items[i];
        if (entry->is_folder)
            students += !on_disk || enough == 1 || folder_holds_source(input, level, entry);
        else
            students += entry_may_be_work(entry) && (!on_disk || enough == 1);
    }
    return students == enough;
}

static void level_enter(struct arena *arena, struct level *level, const struct entry *wrapper,
                        struct level inside)
{
    for (size_t i = 0; i < level->entries.count; i++)
        if (&level->entries.items[i] != wrapper)
            level_pass_over(arena, level, level->entries.items[i].name,
                            "it lies outside the students' work");
    strings_extend(arena, &inside.warnings, &level->warnings);
    *level = inside;
}

/* Returns whether it moved `level` inwards. */
static bool unwrap(const struct input *input, struct level *level, int depth)
{
    const struct entry *folder = only_folder(input->arena, level);
    if (!folder || depth == MOST_WRAPPERS || site_recognises(level))
        return false;
    struct level inside = level_inside(input, level, folder);
    if (holds_source(input, &inside) && !text_ends_with(inside.path, "submissions"))
        return false;
    if (!unwrap(input, &inside, depth + 1) && !is_class(input, &inside))
        return false;
    level_enter(input->arena, level, folder, inside);
    return true;
}

/* A folder may hold just the site's zip, as it was downloaded. */
static int enter_only_download(struct input *input, struct error *err)
{
    struct level *level = &input->level;
    const struct entry *only = NULL;
    for (size_t i = 0; i < level->entries.count; i++) {
        const struct entry *entry = &level->entries.items[i];
        if (entry->is_folder || (entry_may_be_work(entry) && only))
            return 0;
        only = entry_may_be_work(entry) ? entry : only;
    }
    if (!only || name_kind(only->name) != NAME_ARCHIVE || !S_ISREG(only->items->type) ||
        site_recognises(level))
        return 0;
    struct level inside = {.path = only->items->path};
    if (level_from_archive(input, &inside, err) < 0 && err->kind == ERROR_GRADER)
        return -1;
    unwrap(input, &inside, 0);
    if (site_recognises(&inside) && !holds_source(input, &inside))
        level_enter(input->arena, level, only, inside);
    else
        fd_release(&input->archive.fd);
    return 0;
}

/* Makes the whole input one entry, named after `path`. */
static int level_of_one(struct input *input, const char *path, bool is_folder, struct error *err)
{
    struct arena *arena = input->arena;
    char real[PATH_MAX];
    if (!realpath(path, real))
        return error_errno(err, "cannot read %s", path);
    struct item *item = ARENA_NEW(arena, struct item, 1);
    const char *name = path_base(is_folder ? real : path);
    /* In ada/task.c, it is the folder that names the student. */
    if (!is_folder && name_among(name, &input->request->wanted->sources))
        name = arena_printf(arena, "%s/%s", path_base(path_folder(arena, real)), name);
    if (item_from_disk(arena, name, real, item, err) < 0)
        return -1;
    fd_release(&input->archive.fd);
    input->level = (struct level){.path = path_folder(arena, path)};
    if (is_folder || strchr(name, '/'))
        input->level.path = path_folder(arena, is_folder ? real : path_folder(arena, real));
    level_fill(input, &input->level, item, 1);
    return 0;
}

int input_open(struct input *input, const char *path, struct error *err)
{
    input->archive.fd = -1;
    input->level = (struct level){.path = path};
    bool is_folder = path_is_folder(path);
    if (!is_folder) {
        if (level_of_one(input, path, false, err) < 0)
            return -1;
        enum name_kind kind = name_kind(path);
        if ((kind != NAME_ARCHIVE && kind != NAME_OTHER) || site_recognises(&input->level))
            return 0;
        input->level = (struct level){.path = path};
    }
    if ((is_folder ? level_from_folder(input, &input->level, err)
                   : level_from_archive(input, &input->level, err)) < 0)
        return -1;
    if (is_one_students(input, &input->level))
        return level_of_one(input, path, is_folder, err);
    if (!unwrap(input, &input->level, 0) && is_folder)
        return enter_only_download(input, err);
    return 0;
}

void input_close(struct input *input)
{
    fd_release(&input->archive.fd);
}

int input_fetch(struct input *input, item_refs *plan, struct error *err)
{
    if (!plan->count || input->archive.fd < 0)
        return 0;
    int spool = spool_open(err);
    if (spool < 0)
        return -1;
    LIST_PUSH(input->arena, &input->listing->spools, spool);
    if (archive_fetch(input->arena, &input->archive, plan, spool, err) < 0)
        return -1;
    if (input->archive.trouble)
        return error_input(err, "%s %s", input->level.path, input->archive.trouble);
    for (size_t i = 0; i < plan->count; i++)
        plan->items[i]->lost_in_download = !plan->items[i]->fetched;
    return 0;
}
