#include "report/row.h"

static int add_to_buffer(const char *data, size_t size, void *out)
{
    buffer_add(out, data, size);
    return 0;
}

/* At jansson's default of 17 digits, 2.57 would be printed as 2.5699999999999998. */
static void dump(struct buffer *out, const json_t *value, size_t layout)
{
    json_dump_callback(value, add_to_buffer, out, layout | JSON_REAL_PRECISION(15));
}

void report_write_json(struct buffer *out, const json_t *result)
{
    dump(out, result, JSON_INDENT(1));
    buffer_add_text(out, "\n");
}

const char *class_row_text(struct arena *arena, const json_t *result)
{
    struct buffer text = {.arena = arena};
    json_t *summary = result_summary(result);
    row_add_digest(summary, result);
    dump(&text, summary, JSON_COMPACT);
    json_decref(summary);
    return buffer_text(&text);
}

json_t *class_row(const struct class_results *results, size_t index)
{
    return json_loads(results->rows.items[index], 0, NULL);
}
