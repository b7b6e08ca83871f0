/* Values as people read them. Every text is valid UTF-8 without controls. */
#ifndef CGRADE_VALUE_PRINT_H
#define CGRADE_VALUE_PRINT_H

#include "value/compare.h"

struct mark {
    size_t line, start, length; /* in bytes */
};

/* A value drawn as lines of text, with marks around what differs. */
struct picture {
    string_list lines;
    LIST(struct mark) marks;
};

/* Bytes as a C string literal, or a character literal when `quote` is '\''. */
void print_quoted(struct buffer *out, struct bytes text, char quote);

/* On one line, much as a case writes it. A long value is cut short with "...". */
const char *value_text(struct arena *arena, const struct type *type, const struct value *value);

/* Whether it is rows of numbers or characters. */
bool value_is_grid(const struct type *type, const struct value *value);

/* Draws grids as grids. Where `other` is not NULL, marks the parts that do not match it; `value`
 * is the expected one when `is_expected`. A large value is cut to around its first difference. */
struct contrast {
    const struct comparison *how;
    const struct value *other;
    bool is_expected;
};
struct picture value_draw(struct arena *arena, const struct type *type, const struct value *value,
                          const struct contrast *contrast);

#endif
