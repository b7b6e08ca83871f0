#include <string.h>

#include "course/parts.h"

const char *course_file(const struct course *course, const char *name)
{
    const char *path = course->folder ? path_join(course->arena, course->folder, name) : NULL;
    return path && (path_is_file(path) || path_is_folder(path)) ? path : NULL;
}

int course_read_sheet(struct course *course, const char *path, struct sheet *sheet, int *column,
                      struct error *err)
{
    static const char names[] = KEY_HEADINGS "|team|" NAME_HEADINGS;
    if (sheet_read(course->arena, path, names, SPACES_TRIMMED, sheet, err) < 0)
        return -1;
    digest_add(&course->digest, sheet->saved.text);
    *column = sheet_column(sheet, names);
    return 0;
}

static struct addressees look_up(struct course *course, const char *text)
{
    struct identity wanted = {.id = text};
    index_list found = directory_by_keys(course->arena, &course->directory, &wanted, KEYS_BEST);
    if (found.count == 1 && text_equal(course->students.items[found.items[0]].identity.id, text))
        return (struct addressees){found, false};
    index_list team = directory_by_team(course->arena, &course->directory, text);
    if (team.count)
        return (struct addressees){team, true};
    if (!found.count)
        found = directory_by_name(course->arena, &course->directory, &wanted);
    return (struct addressees){found, false};
}

int course_addressees(struct course *course, const struct sheet *sheet, const struct sheet_row *row,
                      int column, struct addressees *found, struct error *err)
{
    const char *text = row->cells[column];
    if (!*text)
        return sheet_fail(sheet, row, column, err, "say whose row this is");
    *found = look_up(course, text);
    if (!found->students.count && (*text == '\'' || *text == '#'))
        *found = look_up(course, text + 1);
    if (found->team || found->students.count < 2)
        return 0;
    const size_t *fits = found->students.items;
    return sheet_fail(sheet, row, column, err, "that could be %s or %s; write one of those",
                      course->students.items[fits[0]].identity.id,
                      course->students.items[fits[1]].identity.id);
}

/* A policy saved as late.yml would otherwise be passed over in silence. */
static int name_unread_files(struct course *course, const char *roster, struct error *err)
{
    string_list names = {0};
    string_list known = {0};
    strings_add_words(course->arena, &known, "roster.csv late.yaml times.csv extensions.csv marks");
    if (course->folder && path_is_folder(course->folder) &&
        folder_list(course->arena, course->folder, &names, err) < 0)
        return error_input(err, "%s", err->message);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (strchr(".~", *name) || strings_contain(&known, name) ||
            (roster && text_equal(name, path_base(roster))))
            continue;
        LIST_PUSH(course->arena, &course->warnings,
                  arena_printf(course->arena, "%s was not read; a course's files are %s",
                               path_join(course->arena, course->folder, name),
                               strings_join(course->arena, &known, ", ")));
    }
    return 0;
}

static int read_roster(struct course *course, const char *path, struct roster *roster,
                       struct error *err)
{
    struct sheet *sheet = ARENA_NEW(course->arena, struct sheet, 1);
    if (sheet_read(course->arena, path, KEY_HEADINGS, SPACES_TRIMMED, sheet, err) < 0)
        return -1;
    digest_add(&course->digest, sheet->saved.text);
    if (sheet_column(sheet, "group") != NO_COLUMN && sheet_column(sheet, "team") == NO_COLUMN)
        LIST_PUSH(course->arena, &course->warnings,
                  arena_printf(course->arena,
                               "%s: the column `group` is not used; head it `team` if its members "
                               "share a mark",
                               path));
    return roster_from_sheet(course->arena, sheet, roster, err);
}

int course_load(struct arena *arena, const struct course_paths *paths,
                const struct assignment *assignment, const struct listing *listing,
                struct course *course, struct error *err)
{
    *course = (struct course){.arena = arena, .folder = paths->folder, .assignment = assignment};
    digest_init(&course->digest);
    struct roster roster = {0};
    const char *roster_path = paths->roster ? paths->roster : course_file(course, "roster.csv");
    if (name_unread_files(course, roster_path, err) < 0 ||
        (roster_path && read_roster(course, roster_path, &roster, err) < 0))
        return -1;
    course->has_roster = roster_path;
    course_enrol(course, listing, &roster);
    for (size_t i = 0; i < course->students.count; i++)
        directory_add(arena, &course->directory, &course->students.items[i].identity);
    directory_sort(&course->directory);
    return late_read(course, err) < 0 ? -1 : marks_read(course, err);
}
