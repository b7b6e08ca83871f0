/* The report that a student reads: the score, then what to mend, then the small print. */
#include <string.h>

#include "report/problems.h"
#include "report/text_detail.h"

enum {
    INDENT = 3,
    MOST_PROBLEMS_IN_FULL = 40,
    MOST_CASES_NAMED = 8,
    MOST_DIAGNOSTICS = 10,
    MOST_HINTS = 3,
    SHORT_HASH = 12,
};

static const char *score_out_of(struct page *page, const json_t *scored)
{
    struct arena *arena = page->out->arena;
    return arena_printf(arena, "%s / %s", result_score(arena, scored, "score"),
                        result_score(arena, scored, "max_score"));
}

static enum ink score_ink(const json_t *scored)
{
    return result_has_full_marks(scored) ? INK_GOOD : INK_BAD;
}

static void draw_score(struct page *page, const json_t *result)
{
    bool graded = result_is_graded(result);
    page_add(page, INK_STRONG, graded ? "Score: " : "Not graded");
    if (graded)
        page_add(page, score_ink(result), score_out_of(page, result));
    page_end_line(page);
}

static void draw_title(struct page *page, const json_t *result)
{
    draw_score(page, result);
    const char *title = result_text(json_object_get(result, "assignment"), "title");
    page_add(page, INK_PLAIN, title);
    page_add(page, INK_PLAIN, title && *title ? ": " : NULL);
    page_add(page, INK_PLAIN, result_text(result, "student"));
    page_end_line(page);
    page_gap(page);
    if (result_text(result, "error")) {
        page_paragraph(page, 0, INK_PLAIN, NULL,
                       "The grader failed. That is no fault of this code and is not a mark of "
                       "zero: it must be graded again.");
        page_paragraph(page, 0, INK_BAD, "Cause: ", result_text(result, "error"));
    }
}

static const char *group_outcome(struct page *page, const json_t *group)
{
    size_t count = result_count(group, "cases");
    size_t passed = 0;
    for (size_t i = 0; i < count; i++)
        passed += case_passed(result_item(group, "cases", i));
    return arena_printf(page->out->arena, "%zu of %s passed", passed,
                        page_counted(page, count, "case"));
}

static void draw_groups(struct page *page, const json_t *result)
{
    size_t name_columns = 0;
    size_t score_columns = 0;
    for (size_t i = 0; i < result_count(result, "groups"); i++) {
        const json_t *group = result_item(result, "groups", i);
        size_t name = page_columns(result_text(group, "name"));
        size_t score = page_columns(score_out_of(page, group));
        name_columns = name > name_columns ? name : name_columns;
        score_columns = score > score_columns ? score : score_columns;
    }
    for (size_t i = 0; i < result_count(result, "groups"); i++) {
        const json_t *group = result_item(result, "groups", i);
        page_space(page, INDENT);
        page_add_left(page, INK_PLAIN, result_text(group, "name"), name_columns);
        page_add_right(page, score_ink(group), score_out_of(page, group), score_columns + INDENT);
        page_space(page, INDENT);
        page_add(page, INK_PLAIN, group_outcome(page, group));
        page_end_line(page);
        draw_sentences(page, INDENT + 2, "- ", group, "notes");
    }
}

static void draw_diagnostic(struct page *page, const json_t *diagnostic, enum ink ink)
{
    const char *label = arena_printf(page->out->arena, "%s: ", result_text(diagnostic, "severity"));
    page_paragraph(page, 0, ink, label, result_text(diagnostic, "message"));
    draw_location(page, INDENT, json_object_get(diagnostic, "location"), NULL);
    page_paragraph(page, INDENT, INK_WARNING, "Hint: ", result_text(diagnostic, "advice"));
    page_gap(page);
}

static void draw_diagnostics(struct page *page, const json_t *result, const char *severity,
                             enum ink ink)
{
    struct arena *arena = page->out->arena;
    size_t count = 0;
    for (size_t i = 0; i < result_count(result, "diagnostics"); i++) {
        const json_t *diagnostic = result_item(result, "diagnostics", i);
        if (!text_equal(result_text(diagnostic, "severity"), severity))
            continue;
        if (++count == 1)
            page_heading(page, arena_printf(arena, "Compiler %ss", severity));
        if (count <= MOST_DIAGNOSTICS)
            draw_diagnostic(page, diagnostic, ink);
    }
    if (count > MOST_DIAGNOSTICS)
        page_paragraph(page, 0, INK_PLAIN, NULL,
                       arena_printf(arena,
                                    "And %zu more. Start with the first: it often causes the rest.",
                                    count - MOST_DIAGNOSTICS));
}

static void draw_other_cases(struct page *page, const struct problem *problem)
{
    struct arena *arena = page->out->arena;
    size_t count = problem->failures.count;
    if (count == 1)
        return;
    page_gap(page);
    page_verbatim(page, INDENT, NULL, "Failing in the same way:");
    for (size_t i = 1; i < count && i <= MOST_CASES_NAMED; i++) {
        const struct failure *failure = &problem->failures.items[i];
        const char *label =
            problem->groups.count > 1 ? arena_printf(arena, "- %s: ", failure->group) : "- ";
        page_paragraph(page, INDENT, INK_PLAIN, label, result_text(failure->tested, "name"));
    }
    if (count - 1 > MOST_CASES_NAMED)
        page_paragraph(page, INDENT, INK_PLAIN, "- ",
                       arena_printf(arena, "and %zu more", count - 1 - MOST_CASES_NAMED));
}

/* Whether the code was never called, so that nothing sets one case apart from another. */
static bool stops_every_case(const json_t *tested)
{
    const json_t *detail = json_object_get(tested, "detail");
    return detail && !result_text(detail, "call");
}

static void draw_problem(struct page *page, const struct problem *problem, size_t number)
{
    struct arena *arena = page->out->arena;
    const json_t *first = problem->failures.items[0].tested;
    bool names_cases = !stops_every_case(first) || problem->failures.count == 1;
    page_add(page, INK_STRONG,
             arena_printf(arena, "%zu. %s: ", number, strings_join(arena, &problem->groups, ", ")));
    page_add(page, INK_BAD, case_verdict_words(arena, first));
    if (problem->failures.count > 1)
        page_add(page, INK_PLAIN, arena_printf(arena, " (%zu cases)", problem->failures.count));
    page_end_line(page);
    if (names_cases)
        page_paragraph(page, INDENT, INK_FAINT, "Case: ", result_text(first, "name"));
    if (number > MOST_PROBLEMS_IN_FULL)
        return;
    draw_detail(page, INDENT, json_object_get(first, "detail"));
    page_gap(page);
    for (size_t i = 0; names_cases && i < problem->hints.count && i < MOST_HINTS; i++)
        page_paragraph(page, INDENT, INK_WARNING, "Hint: ", problem->hints.items[i]);
    if (names_cases)
        draw_other_cases(page, problem);
    page_gap(page);
}

static void draw_problems(struct page *page, const json_t *result)
{
    problem_list problems = problems_find(page->out->arena, result);
    if (problems.count)
        page_heading(page, "What to mend");
    for (size_t i = 0; i < problems.count; i++)
        draw_problem(page, &problems.items[i], i + 1);
}

static void draw_hidden_case(struct page *page, const json_t *group, const json_t *tested)
{
    struct arena *arena = page->out->arena;
    page_paragraph(
        page, INDENT, case_passed(tested) ? INK_GOOD : INK_BAD,
        arena_printf(arena, "%-14s ", case_verdict_words(arena, tested)),
        arena_printf(arena, "%s: %s", result_text(group, "name"), result_text(tested, "name")));
}

static void draw_hidden_cases(struct page *page, const json_t *result)
{
    size_t count = 0;
    for (size_t i = 0; i < result_count(result, "groups"); i++) {
        const json_t *group = result_item(result, "groups", i);
        for (size_t j = 0; j < result_count(group, "cases"); j++) {
            const json_t *tested = result_item(group, "cases", j);
            if (!result_flag(tested, "hidden"))
                continue;
            if (++count == 1)
                page_heading(page, "Hidden cases (their inputs are not shown)");
            draw_hidden_case(page, group, tested);
        }
    }
}

static size_t count_unfinished_memchecks(const json_t *result)
{
    size_t count = 0;
    for (size_t i = 0; i < result_count(result, "groups"); i++) {
        const json_t *group = result_item(result, "groups", i);
        for (size_t j = 0; j < result_count(group, "cases"); j++)
            count +=
                text_equal(result_text(result_item(group, "cases", j), "memcheck"), "incomplete");
    }
    return count;
}

static const char *memcheck_account(struct page *page, const json_t *result)
{
    const char *version = result_text(json_object_get(result, "grader"), "memcheck");
    if (!version)
        return "not checked: Valgrind was off";
    size_t unfinished = count_unfinished_memchecks(result);
    if (!unfinished)
        return version;
    return arena_printf(page->out->arena, "%s; it could not finish %s, which costs no marks",
                        version, page_counted(page, unfinished, "case"));
}

/* A string, or an array of them joined. */
static const char *words_of(struct arena *arena, const json_t *object, const char *key,
                            const char *separator)
{
    string_list words = {0};
    for (size_t i = 0; i < result_count(object, key); i++)
        LIST_PUSH(arena, &words, json_string_value(result_item(object, key, i)));
    return words.count ? strings_join(arena, &words, separator) : result_text(object, key);
}

static const char *short_hash(struct arena *arena, const char *hash)
{
    return hash ? arena_copy(arena, hash, strnlen(hash, SHORT_HASH)) : "";
}

static void draw_fact(struct page *page, const char *name, const char *text)
{
    page_paragraph(page, INDENT, INK_FAINT, arena_printf(page->out->arena, "%-11s ", name), text);
}

static void draw_foot(struct page *page, const json_t *result)
{
    struct arena *arena = page->out->arena;
    const json_t *grader = json_object_get(result, "grader");
    page_heading(page, "How this was graded");
    for (size_t i = 0; i < result_count(result, "sources"); i++) {
        const json_t *source = result_item(result, "sources", i);
        draw_fact(page, "source",
                  arena_printf(arena, "%s, SHA-256 %s", result_text(source, "name"),
                               short_hash(arena, result_text(source, "sha256"))));
    }
    draw_fact(page, "assignment",
              short_hash(arena, result_text(json_object_get(result, "assignment"), "version")));
    draw_fact(page, "compiler", result_text(grader, "compiler"));
    draw_fact(page, "flags", words_of(arena, grader, "flags", " "));
    draw_fact(page, "memory", memcheck_account(page, result));
    draw_fact(page, "sandbox", words_of(arena, grader, "sandbox", ", "));
    draw_fact(page, "cgrade", result_text(grader, "version"));
}

void report_draw_student(struct page *page, const json_t *result)
{
    draw_title(page, result);
    if (!result_is_graded(result))
        return;
    draw_groups(page, result);
    page_gap(page);
    draw_sentences(page, 0, "Note: ", result, "notes");
    draw_diagnostics(page, result, "error", INK_BAD);
    draw_problems(page, result);
    draw_diagnostics(page, result, "warning", INK_WARNING);
    draw_hidden_cases(page, result);
    draw_foot(page, result);
    if (page->width) { /* on a terminal, the top has scrolled away by now */
        page_gap(page);
        draw_score(page, result);
    }
}

void report_write_text(struct buffer *out, const json_t *result)
{
    report_draw_student(&(struct page){.out = out}, result);
}
