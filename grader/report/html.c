#include "report/html.h"

#include <assert.h>
#include <ctype.h>
#include <nettle/base64.h>
#include <nettle/sha2.h>
#include <string.h>

#include "base/embed.h"

EMBED(common_style, "grader/report/web/report.css")

static const char *entity_for(char byte)
{
    switch (byte) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    default:
        return NULL;
    }
}

/* The length of the character at the start of `text` if it may stand as it is, or else 0. */
static size_t plain_length(struct bytes text)
{
    char first = text.data[0];
    if ((first >= ' ' && first <= '~') || first == '\n' || first == '\t')
        return !entity_for(first);
    return text_printable_length(text);
}

void html_add_bytes(struct buffer *out, struct bytes text)
{
    size_t done = 0;
    for (size_t at = 0; at < text.size;) {
        size_t length = plain_length((struct bytes){text.data + at, text.size - at});
        if (length) {
            at += length;
            continue;
        }
        buffer_add(out, text.data + done, at - done);
        const char *entity = entity_for(text.data[at]);
        if (entity)
            buffer_add_text(out, entity);
        else
            buffer_printf(out, "\\x%02x", (unsigned char)text.data[at]);
        done = ++at;
    }
    if (done < text.size)
        buffer_add(out, text.data + done, text.size - done);
}

static void add_number(struct buffer *out, size_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while (number /= 10);
    buffer_add(out, digits + start, sizeof digits - start);
}

void html_add(struct buffer *out, const char *markup, ...)
{
    va_list args;
    va_start(args, markup);
    for (const char *at; (at = strchr(markup, '%')); markup = at + (at[1] == 'z' ? 3 : 2)) {
        buffer_add(out, markup, (size_t)(at - markup));
        if (at[1] == 's') {
            const char *text = va_arg(args, const char *);
            html_add_bytes(out, bytes_of(text ? text : ""));
        } else if (at[1] == 'z') {
            add_number(out, va_arg(args, size_t));
        } else {
            assert(at[1] == '%');
            buffer_add_text(out, "%");
        }
    }
    va_end(args);
    buffer_add_text(out, markup);
}

void html_add_base64(struct buffer *out, struct bytes content)
{
    base64_encode_raw(buffer_extend(out, BASE64_ENCODE_RAW_LENGTH(content.size)), content.size,
                      (const uint8_t *)content.data);
}

const char *html_url_part(struct arena *arena, const char *name)
{
    struct buffer part = {.arena = arena};
    for (const char *at = name; *at; at++)
        if (isalnum((unsigned char)*at) || strchr("-._~", *at))
            buffer_add(&part, at, 1);
        else
            buffer_printf(&part, "%%%02X", (unsigned char)*at);
    return buffer_text(&part);
}

const char *html_class(enum ink ink)
{
    static const char *const classes[] = {
        [INK_PLAIN] = "plain",   [INK_STRONG] = "strong", [INK_FAINT] = "faint",
        [INK_GOOD] = "good",     [INK_BAD] = "bad",       [INK_WARNING] = "warning",
        [INK_MARKED] = "marked",
    };
    return classes[ink];
}

void html_bar(struct buffer *out, double share)
{
    size_t percent = share > 1 ? 100 : share > 0 ? (size_t)(share * 100) : 0;
    html_add(
        out,
        "<svg class=\"bar\" aria-hidden=\"true\"><rect width=\"%zu%%\" height=\"100%%\"/></svg>",
        percent);
}

/* Names the one text that the policy allows, which is `first` followed by `second`. */
static void allow(struct buffer *out, const char *directive, struct bytes first,
                  struct bytes second)
{
    struct sha256_ctx state;
    uint8_t hash[SHA256_DIGEST_SIZE];
    sha256_init(&state);
    sha256_update(&state, first.size, (const uint8_t *)first.data);
    if (second.size)
        sha256_update(&state, second.size, (const uint8_t *)second.data);
    sha256_digest(&state, sizeof hash, hash);
    html_add(out, "; %s 'sha256-", directive);
    html_add_base64(out, (struct bytes){(const char *)hash, sizeof hash});
    html_add(out, "'");
}

void html_begin(struct buffer *out, const char *title, struct html_extras extras)
{
    html_add(out, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "base-uri 'none'; form-action 'none'; img-src data:");
    allow(out, "style-src", common_style(), extras.style);
    if (extras.script.size)
        allow(out, "script-src", extras.script, (struct bytes){0});
    html_add(out,
             "\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<title>%s</title>\n<style>",
             title);
    buffer_add(out, common_style().data, common_style().size);
    buffer_add(out, extras.style.data, extras.style.size);
    html_add(out, "</style>\n</head>\n<body>\n<main>\n");
}

void html_end(struct buffer *out, struct html_extras extras)
{
    html_add(out, "</main>\n");
    if (extras.script.size) {
        html_add(out, "<script>");
        buffer_add(out, extras.script.data, extras.script.size);
        html_add(out, "</script>\n");
    }
    html_add(out, "</body>\n</html>\n");
}
