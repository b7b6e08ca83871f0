/* The class on the instructor's terminal. */
#include "report/publish.h"

enum { GUTTER = 2, MOST_NAME_COLUMNS = 40, LEAST_SCORE_COLUMNS = 5 };

struct table {
    struct page *page;
    size_t name_columns;
    size_t group_count; /* 0 where the groups do not fit */
};

static size_t score_columns(const char *heading)
{
    size_t columns = page_columns(heading);
    return GUTTER + (columns > LEAST_SCORE_COLUMNS ? columns : LEAST_SCORE_COLUMNS);
}

static const char *group_name(const json_t *row, size_t index)
{
    return result_text(result_item(row, "groups", index), "name");
}

static struct table table_plan(struct page *page, const struct class_results *results,
                               const json_t *first)
{
    struct table table = {page, page_columns("student"), result_count(first, "groups")};
    for (size_t i = 0; i < results->rows.count; i++) {
        json_auto_t *row = class_row(results, i);
        size_t columns = page_columns(result_text(row, "student"));
        if (columns > table.name_columns && columns <= MOST_NAME_COLUMNS)
            table.name_columns = columns;
    }
    size_t total = table.name_columns + score_columns("score");
    for (size_t i = 0; i < table.group_count; i++)
        total += score_columns(group_name(first, i));
    if (total > page_room(page))
        table.group_count = 0;
    return table;
}

static void draw_head(const struct table *table, const json_t *row)
{
    page_add_left(table->page, INK_STRONG, "student", table->name_columns);
    page_add_right(table->page, INK_STRONG, "score", score_columns("score"));
    for (size_t i = 0; i < table->group_count; i++)
        page_add_right(table->page, INK_STRONG, group_name(row, i),
                       score_columns(group_name(row, i)));
    page_end_line(table->page);
}

static void add_score(struct page *page, const json_t *scored, const char *heading)
{
    page_space(page, GUTTER);
    page_add_right(page, result_has_full_marks(scored) ? INK_GOOD : INK_PLAIN,
                   result_score(page->out->arena, scored, "score"),
                   score_columns(heading) - GUTTER);
}

static void draw_row(const struct table *table, const json_t *row)
{
    page_add_left(table->page, INK_PLAIN, result_text(row, "student"), table->name_columns);
    if (result_is_graded(row)) {
        add_score(table->page, row, "score");
        for (size_t i = 0; i < table->group_count; i++)
            add_score(table->page, result_item(row, "groups", i), group_name(row, i));
    } else {
        page_space(table->page, GUTTER);
        page_add(table->page, INK_BAD, result_text(row, "status"));
    }
    page_end_line(table->page);
}

static void draw_concerns(struct page *page, const struct class_results *results, const json_t *row)
{
    struct arena *arena = page->out->arena;
    const char *id = result_text(row, "student");
    const char *label = arena_printf(arena, "%s: ", id);
    if (result_text(row, "error"))
        page_paragraph(page, 0, INK_BAD, label,
                       arena_printf(arena, "not graded: %s", result_text(row, "error")));
    const json_t *earlier = json_object_get(row, "earlier");
    if (earlier)
        page_paragraph(
            page, 0, INK_BAD, label,
            arena_printf(arena, "the mark from an earlier run, %s / %s, is kept in %s",
                         result_score(arena, earlier, "score"),
                         result_score(arena, earlier, "max_score"),
                         path_join(arena, results->folder, publish_staff_name(arena, id))));
    for (size_t i = 0; i < result_count(row, "attention"); i++)
        page_paragraph(page, 0, INK_WARNING, label,
                       json_string_value(result_item(row, "attention", i)));
}

static void draw_all_concerns(struct page *page, const struct class_results *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->rows.count; i++) {
        json_auto_t *row = class_row(results, i);
        if (!result_text(row, "error") && !result_count(row, "attention"))
            continue;
        if (++count == 1)
            page_heading(page, "Needs a look");
        draw_concerns(page, results, row);
    }
}

void report_draw_class(struct page *page, const struct class_results *results)
{
    struct arena *arena = page->out->arena;
    json_auto_t *first = class_row(results, 0);
    struct table table = table_plan(page, results, first);
    size_t graded = 0;
    double sum = 0;
    draw_head(&table, first);
    for (size_t i = 0; i < results->rows.count; i++) {
        json_auto_t *row = class_row(results, i);
        draw_row(&table, row);
        graded += result_is_graded(row);
        sum += json_number_value(json_object_get(row, "score"));
    }
    draw_all_concerns(page, results);

    page_gap(page);
    const char *mean =
        !graded ? ""
                : arena_printf(arena, "; the mean is %.1f out of %s", sum / (double)graded,
                               result_score(arena, first, "max_score"));
    page_paragraph(page, 0, INK_PLAIN, NULL,
                   arena_printf(arena, "Graded %zu of %s%s.\nMarks: %s\nReports: %s", graded,
                                page_counted(page, results->rows.count, "submission"), mean,
                                path_join(arena, results->folder, "grades.csv"),
                                path_join(arena, results->folder, "students/")));
}
