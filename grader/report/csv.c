#include "report/csv.h"

#include <string.h>

#include "report/writers.h"

/* Looking past apostrophes keeps the cells for =a and '=a apart. */
static bool begins_formula(const char *text)
{
    char first = text[strspn(text, "' ")];
    return first && strchr("=+-@\t\r\n", first);
}

void csv_add_text(struct buffer *out, const char *text)
{
    /* Some spreadsheets also split at a semicolon or a tab, which would start a new cell. */
    const char *quote = strpbrk(text, ",\"\r\n;\t") ? "\"" : "";
    buffer_printf(out, "%s%s", quote, begins_formula(text) ? "'" : "");
    for (const char *at = text; *at; at++)
        buffer_repeat(out, *at, *at == '"' ? 2 : 1);
    buffer_add_text(out, quote);
}

static void add_header(struct buffer *out, const json_t *row)
{
    buffer_add_text(out, "student,score,max_score,status");
    for (size_t i = 0; i < result_count(row, "groups"); i++) {
        buffer_add_text(out, ",");
        csv_add_text(out, result_text(result_item(row, "groups", i), "name"));
    }
    buffer_add_text(out, "\n");
}

static void add_row(struct buffer *out, const json_t *row)
{
    SCOPED_ARENA(arena);
    csv_add_text(out, result_text(row, "student"));
    buffer_printf(out, ",%s,%s,%s", result_score(&arena, row, "score"),
                  result_score(&arena, row, "max_score"), result_text(row, "status"));
    for (size_t i = 0; i < result_count(row, "groups"); i++) {
        const json_t *group = result_is_graded(row) ? result_item(row, "groups", i) : NULL;
        buffer_printf(out, ",%s", result_score(&arena, group, "score"));
    }
    buffer_add_text(out, "\n");
}

void report_write_csv(struct buffer *out, const struct class_results *results)
{
    for (size_t i = 0; i < results->rows.count; i++) {
        json_auto_t *row = class_row(results, i);
        if (i == 0)
            add_header(out, row);
        add_row(out, row);
    }
}
