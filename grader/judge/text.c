#include "judge/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/streams.h"
#include "value/print.h"

/* A line, a token or a number. */
struct piece {
    struct bytes text;
    size_t line;
};

typedef LIST(struct piece) piece_list;

struct bytes line_trimmed(struct bytes line)
{
    while (line.size && line.data[line.size - 1] && strchr(" \t\r", line.data[line.size - 1]))
        line.size--;
    return line;
}

static size_t digits_at(struct bytes line, size_t at)
{
    size_t end = at;
    while (end < line.size && isdigit((unsigned char)line.data[end]))
        end++;
    return end - at;
}

static bool is_at(struct bytes line, size_t at, const char *choices)
{
    return at < line.size && line.data[at] && strchr(choices, line.data[at]);
}

static bool is_alnum_at(struct bytes line, size_t at)
{
    return at < line.size && isalnum((unsigned char)line.data[at]);
}

/* The length of the number that starts at `start`, or 0. The dash in "1-9" is no sign. */
static size_t number_length(struct bytes line, size_t start)
{
    bool after_word = start && is_alnum_at(line, start - 1);
    size_t at = start + (is_at(line, start, "+-") && !after_word);
    if (!after_word && at + 3 <= line.size && !is_alnum_at(line, at + 3) &&
        (!strncasecmp(line.data + at, "nan", 3) || !strncasecmp(line.data + at, "inf", 3)))
        return at + 3 - start;
    size_t whole = digits_at(line, at);
    bool point = is_at(line, at + whole, ".") &&
                 (whole || !(after_word || (start && is_at(line, start - 1, "."))));
    size_t fraction = point ? digits_at(line, at + whole + 1) : 0;
    if (!whole && !fraction)
        return 0;
    at += whole + (fraction ? fraction + 1 : 0);
    size_t exponent = at + 1 + is_at(line, at + 1, "+-");
    if (is_at(line, at, "eE") && digits_at(line, exponent))
        at = exponent + digits_at(line, exponent);
    return at - start;
}

static size_t token_length(struct bytes line, size_t start)
{
    size_t end = start;
    while (end < line.size && !isspace((unsigned char)line.data[end]))
        end++;
    return end - start;
}

static int compare_pieces(const void *a, const void *b)
{
    return bytes_compare(((const struct piece *)a)->text, ((const struct piece *)b)->text);
}

static piece_list pieces_of(struct arena *arena, const struct text_rules *rules, struct bytes text)
{
    piece_list pieces = {0};
    if (rules->ignore_case) {
        char *lower = arena_copy(arena, text.data, text.size);
        for (size_t i = 0; i < text.size; i++)
            lower[i] = (char)tolower((unsigned char)lower[i]);
        text.data = lower;
    }
    for (size_t number = 0; text.size; number++) {
        size_t before = text.size;
        struct bytes line = bytes_cut(&text, bytes_of("\n"));
        if (rules->mode == TEXT_EXACT)
            LIST_PUSH(arena, &pieces, (struct piece){{line.data, before - text.size}, number});
        else if (rules->mode == TEXT_LINES || rules->mode == TEXT_PATTERNS)
            LIST_PUSH(arena, &pieces, (struct piece){line_trimmed(line), number});
        else
            for (size_t at = 0; at < line.size;) {
                size_t size =
                    rules->mode == TEXT_TOKENS ? token_length(line, at) : number_length(line, at);
                if (size)
                    LIST_PUSH(arena, &pieces, (struct piece){{line.data + at, size}, number});
                at += size ? size : 1;
            }
    }
    while (pieces.count && !pieces.items[pieces.count - 1].text.size)
        pieces.count--;
    if (rules->any_order && pieces.count)
        qsort(pieces.items, pieces.count, sizeof *pieces.items, compare_pieces);
    return pieces;
}

struct bytes text_essence(struct arena *arena, const struct text_rules *rules, struct bytes text)
{
    struct buffer essence = {.arena = arena};
    piece_list pieces = pieces_of(arena, rules, text);
    for (size_t i = 0; i < pieces.count; i++) {
        buffer_add(&essence, pieces.items[i].text.data, pieces.items[i].text.size);
        buffer_add_text(&essence, "\n");
    }
    return buffer_bytes(&essence);
}

static bool pieces_match(const struct text_rules *rules, struct bytes expected, struct bytes actual)
{
    if (rules->mode != TEXT_NUMBERS || bytes_equal(expected, actual))
        return bytes_equal(expected, actual);
    SCOPED_ARENA(arena);
    const char *wanted = arena_copy(&arena, expected.data, expected.size);
    long double numbers[] = {strtold(wanted, NULL),
                             strtold(arena_copy(&arena, actual.data, actual.size), NULL)};
    /* The default tolerance is for rounding, and a whole number has none. */
    if (!rules->tolerance.given && !wanted[strspn(wanted, "+-0123456789")])
        return numbers[0] == numbers[1];
    return numbers_close(&rules->tolerance, sizeof(double), numbers[0], numbers[1]);
}

static const char *quoted(struct arena *arena, struct bytes text, size_t from)
{
    enum { LONGEST = 60 };
    struct buffer out = {.arena = arena};
    size_t size = text.size - from;
    buffer_add_text(&out, from ? "..." : "");
    print_quoted(&out, (struct bytes){text.data + from, size < LONGEST ? size : LONGEST}, '"');
    buffer_add_text(&out, size > LONGEST ? "..." : "");
    return buffer_text(&out);
}

static const char *note_write(struct arena *arena, const struct piece *expected,
                              const struct piece *actual)
{
    enum { CONTEXT = 20 };
    if (!actual)
        return arena_printf(arena, "It ends too soon: %s should come next.",
                            quoted(arena, expected->text, 0));
    if (!expected)
        return arena_printf(arena, "Line %zu has %s, which is extra.", actual->line + 1,
                            quoted(arena, actual->text, 0));
    size_t same = 0;
    while (same < expected->text.size && same < actual->text.size &&
           expected->text.data[same] == actual->text.data[same])
        same++;
    size_t from = same > 2 * CONTEXT ? same - CONTEXT : 0;
    return arena_printf(arena, "Line %zu has %s where %s is expected.", actual->line + 1,
                        quoted(arena, actual->text, from), quoted(arena, expected->text, from));
}

/* The line of the piece at `index`, or that on which it would be. */
static size_t line_of(const struct text_rules *rules, const piece_list *pieces, size_t index)
{
    if (index < pieces->count)
        return pieces->items[index].line;
    return index ? pieces->items[index - 1].line + text_goes_by_lines(rules) : 0;
}

bool text_goes_by_lines(const struct text_rules *rules)
{
    return rules->mode != TEXT_TOKENS && rules->mode != TEXT_NUMBERS && !rules->any_order;
}

/* The first piece of `all` that `other` has no match for, or NULL. Both are sorted. */
static const struct piece *first_unmatched(const piece_list *all, const piece_list *other)
{
    for (size_t i = 0, at = 0; i < all->count; i++, at++) {
        while (at < other->count && compare_pieces(&other->items[at], &all->items[i]) < 0)
            at++;
        if (at == other->count || compare_pieces(&other->items[at], &all->items[i]) > 0)
            return &all->items[i];
    }
    return NULL;
}

static struct text_difference unordered_difference(struct arena *arena, const piece_list *wanted,
                                                   const piece_list *given)
{
    const struct piece *missing = first_unmatched(wanted, given);
    const struct piece *extra = first_unmatched(given, wanted);
    string_list notes = {0};
    if (missing)
        LIST_PUSH(arena, &notes,
                  arena_printf(arena, "%s is missing.", quoted(arena, missing->text, 0)));
    if (extra)
        LIST_PUSH(arena, &notes, note_write(arena, NULL, extra));
    return (struct text_difference){strings_join(arena, &notes, " "), missing ? missing->line : 0,
                                    extra ? extra->line : 0};
}

bool text_matches(struct arena *arena, const struct text_rules *rules, struct bytes expected,
                  struct bytes actual, struct text_difference *difference)
{
    if (bytes_equal(expected, actual))
        return true;
    SCOPED_ARENA(passing);
    piece_list wanted = pieces_of(&passing, rules, expected);
    piece_list given = pieces_of(&passing, rules, actual);
    size_t at = 0;
    while (at < wanted.count && at < given.count &&
           pieces_match(rules, wanted.items[at].text, given.items[at].text))
        at++;
    const struct piece *left = at < wanted.count ? &wanted.items[at] : NULL;
    const struct piece *right = at < given.count ? &given.items[at] : NULL;
    if (!left && !right)
        return true;
    if (rules->any_order) {
        *difference = unordered_difference(arena, &wanted, &given);
        return false;
    }
    *difference = (struct text_difference){note_write(arena, left, right),
                                           line_of(rules, &wanted, at), line_of(rules, &given, at)};
    return false;
}

/* Looks from `found->rm_eo` on, and moves `found` to the match. */
static bool pattern_find(const char *pattern, const struct text_rules *rules, struct bytes text,
                         regmatch_t *found)
{
    regex_t compiled;
    regmatch_t range = {found->rm_eo, (regoff_t)text.size};
    if (pattern_compile(&compiled, pattern, rules->ignore_case) != 0)
        return false;
    bool matched = regexec(&compiled, text.size ? text.data : "", 1, &range, REG_STARTEND) == 0;
    regfree(&compiled);
    *found = matched ? range : *found;
    return matched;
}

static size_t line_at(struct bytes text, regoff_t offset)
{
    size_t line = 0;
    for (regoff_t i = 0; i < offset; i++)
        line += text.data[i] == '\n';
    return line;
}

static bool has_meaning(const struct trial *trial, size_t index)
{
    return index < trial->meanings.count && *trial->meanings.items[index];
}

const char *pattern_shown(struct arena *arena, const struct trial *trial, size_t index)
{
    return has_meaning(trial, index)
               ? trial->meanings.items[index]
               : arena_printf(arena, "/%s/",
                              text_visible_line(arena, bytes_of(trial->patterns.items[index])));
}

static bool patterns_appear(struct arena *arena, const struct text_rules *rules,
                            const struct trial *trial, struct bytes actual,
                            struct text_difference *difference)
{
    regmatch_t found = {0};
    for (size_t i = 0; i < trial->patterns.count; i++) {
        if (pattern_find(trial->patterns.items[i], rules, actual, &found))
            continue;
        size_t line = line_at(actual, found.rm_so);
        const char *after =
            i ? arena_printf(arena, " after %s on line %zu",
                             quoted(arena,
                                    (struct bytes){actual.data + found.rm_so,
                                                   (size_t)(found.rm_eo - found.rm_so)},
                                    0),
                             line + 1)
              : "";
        const char *note =
            arena_printf(arena, "Nothing%s %s %s.", after,
                         has_meaning(trial, i) ? "shows" : "matches the regular expression",
                         pattern_shown(arena, trial, i));
        *difference = (struct text_difference){note, i, line};
        return false;
    }
    return true;
}

static bool patterns_are_absent(struct arena *arena, const struct text_rules *rules,
                                const struct trial *trial, struct bytes actual,
                                struct text_difference *difference)
{
    for (size_t i = 0; i < trial->absent.count; i++) {
        regmatch_t found = {0};
        if (!pattern_find(trial->absent.items[i], rules, actual, &found))
            continue;
        size_t line = line_at(actual, found.rm_so);
        *difference = (struct text_difference){
            arena_printf(arena, "Line %zu has %s, which must not be printed in this case.",
                         line + 1,
                         quoted(arena,
                                (struct bytes){actual.data + found.rm_so,
                                               (size_t)(found.rm_eo - found.rm_so)},
                                0)),
            SIZE_MAX, line};
        return false;
    }
    return true;
}

/* A blank at the end of a line must not defeat a `$`, nor its removal a pattern such as "Name: ".
 */
bool text_fits_patterns(struct arena *arena, const struct text_rules *rules,
                        const struct trial *trial, struct bytes actual,
                        struct text_difference *difference)
{
    if (!trial->patterns.count && !trial->absent.count)
        return true;
    struct bytes trimmed = text_essence(arena, &(struct text_rules){.mode = TEXT_LINES}, actual);
    return (patterns_appear(arena, rules, trial, trimmed, difference) ||
            patterns_appear(arena, rules, trial, actual, difference)) &&
           patterns_are_absent(arena, rules, trial, actual, difference) &&
           patterns_are_absent(arena, rules, trial, trimmed, difference);
}
