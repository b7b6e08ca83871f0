#include "course/roster.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

enum { CANVAS_TOP_ROWS = 3 };

struct key_column {
    int column;
    const char *site;
};

struct layout {
    bool canvas;
    int name, first_name, last_name, team;
    LIST(struct key_column) keys; /* the one for ids first */
};

/* A list of the instructor's own may have a student, an id and a section too. */
bool sheet_is_from_canvas(const struct sheet *sheet)
{
    bool has_sign = sheet_column(sheet, "sis user id|sis login id") != NO_COLUMN;
    for (size_t i = 0; i < sheet->rows.count && i < CANVAS_TOP_ROWS; i++)
        has_sign |=
            heading_is(row_cell(&sheet->rows.items[i], sheet_column(sheet, "student|last name")),
                       "points possible");
    for (int i = 0; i < sheet->columns; i++)
        has_sign |= fnmatch(CANVAS_COLUMN, sheet->headings.cells[i], FNM_EXTMATCH) == 0;
    return has_sign && sheet_column(sheet, "id") != NO_COLUMN &&
           sheet_column(sheet, "section") != NO_COLUMN;
}

/* The digits of "Participant 7315", in the languages that Moodle is most used in; or NULL. */
static const char *participant_number(const char *text)
{
    static const char *const words[] = {"particip", "partecip", "teilnehmer", "deelnemer"};
    const char *digits = text + strcspn(text, "0123456789");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!strncasecmp(text, words[i], strlen(words[i])) && text_is_digits(digits))
            return digits;
    return NULL;
}

static const char *site_of_column(const struct layout *layout, const char *heading)
{
    if (heading_is(heading, layout->canvas ? "id|canvas id" : "canvas id"))
        return "canvas";
    if (heading_is(heading, "moodle id"))
        return "moodle";
    return heading_is(heading, "brightspace id") ? "brightspace" : NULL;
}

static bool holds_names(const struct sheet *sheet, int column)
{
    size_t spaced = 0;
    for (size_t i = 0; i < sheet->rows.count; i++)
        spaced += strchr(sheet->rows.items[i].cells[column], ' ') != NULL;
    return spaced * 2 > sheet->rows.count;
}

static int layout_read(struct arena *arena, const struct sheet *sheet, struct layout *layout,
                       struct error *err)
{
    *layout = (struct layout){
        .canvas = sheet_is_from_canvas(sheet),
        .name = sheet_column(sheet, NAME_HEADINGS),
        .first_name = sheet_column(sheet, FIRST_NAME_HEADINGS),
        .last_name = sheet_column(sheet, LAST_NAME_HEADINGS),
    };
    /* In a site's export, `group` is as likely a lab section, whose members share no mark. */
    if (sheet_only_column(sheet, "team|team name", &layout->team, err) < 0)
        return -1;
    int student = sheet_column(sheet, "student");
    int other = sheet_column(sheet, strchr(KEY_HEADINGS, '|') + 1);
    if (student != NO_COLUMN && other != NO_COLUMN && layout->name == NO_COLUMN &&
        (layout->canvas || holds_names(sheet, student)))
        layout->name = student;
    int main = student == NO_COLUMN || student == layout->name ? other : student;
    if (sheet_column(sheet, "student id") == main && sheet_column(sheet, "username") != NO_COLUMN)
        main = sheet_column(sheet, "username");
    const char *const *headings = sheet->headings.cells;
    LIST_PUSH(arena, &layout->keys,
              (struct key_column){main, site_of_column(layout, headings[main])});
    for (int i = 0; i < sheet->columns; i++)
        if (i != main && i != layout->name && heading_is(headings[i], KEY_HEADINGS))
            LIST_PUSH(arena, &layout->keys,
                      (struct key_column){i, site_of_column(layout, headings[i])});
    return 0;
}

static const char *name_in(struct arena *arena, const struct layout *layout,
                           const struct sheet_row *row)
{
    const char *first = row_cell(row, layout->first_name);
    const char *last = row_cell(row, layout->last_name);
    const char *name = row_cell(row, layout->name);
    if (!*name)
        name = arena_printf(arena, "%s%s%s", first, *first && *last ? " " : "", last);
    return *name ? name : NULL;
}

static bool is_rounded_number(const char *text)
{
    size_t mantissa = strspn(text, "0123456789.,");
    return mantissa && !strncasecmp(text + mantissa, "e+", 2);
}

/* Without Brightspace's prefix, a spreadsheet's mark for text, or the decimals of a whole number.
 */
static const char *key_in(struct arena *arena, const char *cell)
{
    cell += strspn(cell, " #'");
    size_t digits = strspn(cell, "0123456789");
    return digits && text_equal(cell + digits, ".0") ? arena_copy(arena, cell, digits) : cell;
}

static int identity_read(struct arena *arena, const struct sheet *sheet,
                         const struct layout *layout, const struct sheet_row *row,
                         struct identity *identity, struct error *err)
{
    const char *team = row_cell(row, layout->team);
    *identity = (struct identity){.name = name_in(arena, layout, row), .team = *team ? team : NULL};
    for (size_t i = 0; i < layout->keys.count; i++) {
        struct key_column source = layout->keys.items[i];
        const char *key = key_in(arena, row->cells[source.column]);
        if (is_rounded_number(key))
            return sheet_fail(sheet, row, source.column, err,
                              "a spreadsheet has rounded this id; format the column as text, and "
                              "enter it again");
        if (participant_number(key)) {
            key = participant_number(key);
            source.site = "moodle";
        }
        if (!*key || text_equal(key, "-"))
            continue;
        identity_add_key(arena, identity, source.site, key);
        if (!identity->id)
            identity->id = key;
    }
    if (!identity->id)
        return sheet_fail(sheet, row, layout->keys.items[0].column, err,
                          "every student needs an id; add one, or remove the row");
    return 0;
}

/* Canvas adds rows for the points possible, for the posting policy and for its test student. */
static bool is_a_person(struct arena *arena, const struct layout *layout,
                        const struct sheet_row *row)
{
    bool has_key = false;
    for (size_t i = 0; i < layout->keys.count; i++)
        has_key |= *key_in(arena, row->cells[layout->keys.items[i].column]) != 0;
    return !layout->canvas ||
           (has_key && !text_equal(row_cell(row, layout->name), "Student, Test"));
}

static int check_unique(const struct roster *roster, struct error *err)
{
    for (size_t i = 0; i < roster->people.count; i++) {
        SCOPED_ARENA(arena);
        const struct roster_entry *entry = &roster->people.items[i];
        struct identity id = {.id = entry->identity.id};
        index_list same = directory_by_keys(&arena, &roster->directory, &id, KEYS_BEST);
        if (same.count && same.items[0] != i)
            return error_input(err, "%s:%u: '%s' is also on line %u; give each student one row",
                               roster->path, entry->row->line, id.id,
                               roster->people.items[same.items[0]].row->line);
    }
    return 0;
}

int roster_from_sheet(struct arena *arena, const struct sheet *sheet, struct roster *roster,
                      struct error *err)
{
    *roster = (struct roster){.path = sheet->path};
    struct layout layout;
    if (layout_read(arena, sheet, &layout, err) < 0)
        return -1;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        struct roster_entry entry = {.row = &sheet->rows.items[i]};
        if (!is_a_person(arena, &layout, entry.row))
            continue;
        if (identity_read(arena, sheet, &layout, entry.row, &entry.identity, err) < 0)
            return -1;
        LIST_PUSH(arena, &roster->people, entry);
    }
    if (!roster->people.count)
        return error_input(err, "%s lists nobody", sheet->path);
    for (size_t i = 0; i < roster->people.count; i++)
        directory_add(arena, &roster->directory, &roster->people.items[i].identity);
    directory_sort(&roster->directory);
    return check_unique(roster, err);
}

static struct roster_match match_one(struct arena *arena, const struct directory *directory,
                                     const struct identity *identity, bool joint)
{
    index_list people = directory_by_keys(arena, directory, identity, joint ? KEYS_ALL : KEYS_BEST);
    if (people.count)
        return (struct roster_match){people, .ambiguous = people.count > 1 && !joint};
    people = directory_by_team(arena, directory, identity->id);
    if (!people.count && identity->name)
        people = directory_by_team(arena, directory, identity->name);
    if (people.count)
        return (struct roster_match){people, .by_team = true};
    people = directory_by_name(arena, directory, identity);
    return (struct roster_match){people, .by_name = people.count, .ambiguous = people.count > 1};
}

struct roster_match *roster_match_all(struct arena *arena, const struct roster *roster,
                                      const struct identity *identities, const bool *joint,
                                      size_t count)
{
    struct roster_match *matches = ARENA_NEW(arena, struct roster_match, count);
    size_t *claims = ARENA_NEW(arena, size_t, roster->people.count);
    for (size_t i = 0; i < count; i++) {
        matches[i] = match_one(arena, &roster->directory, &identities[i], joint[i]);
        for (size_t p = 0; !matches[i].by_team && p < matches[i].people.count; p++)
            claims[matches[i].people.items[p]] += !matches[i].ambiguous;
    }
    for (size_t i = 0; i < count; i++)
        if (matches[i].ambiguous || (matches[i].by_name && claims[matches[i].people.items[0]] > 1))
            matches[i] = (struct roster_match){.ambiguous = true};
    return matches;
}
