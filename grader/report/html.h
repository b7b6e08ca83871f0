/* Web pages that stand alone. All text is escaped here, so none can become markup. */
#ifndef CGRADE_REPORT_HTML_H
#define CGRADE_REPORT_HTML_H

#include "report/page.h"

/* Adds `markup` as it stands, with each %s escaped for an element or a quoted attribute. A NULL
 * string is no text. The only other conversions are %zu and %%. */
PRINTF_LIKE(2) void html_add(struct buffer *out, const char *markup, ...);
void html_add_bytes(struct buffer *out, struct bytes text);

void html_add_base64(struct buffer *out, struct bytes content);

/* A file's name as one part of a URL. */
const char *html_url_part(struct arena *arena, const char *name);

/* The class that the style sheet gives to an ink. */
const char *html_class(enum ink ink);

/* A bar that is filled to `share`, from 0 to 1. It only repeats a number that stands beside it. */
void html_bar(struct buffer *out, double share);

/* What a page carries beside the common style. The browser is told to use nothing else. */
struct html_extras {
    struct bytes style, script;
};

void html_begin(struct buffer *out, const char *title, struct html_extras extras);
void html_end(struct buffer *out, struct html_extras extras);

#endif
