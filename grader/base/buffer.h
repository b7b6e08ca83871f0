/* Bytes with a length, which may hold NULs, and a buffer that builds them. */
#ifndef CGRADE_BASE_BUFFER_H
#define CGRADE_BASE_BUFFER_H

#include <stdbool.h>

#include "base/arena.h"

struct bytes {
    const char *data; /* may be NULL when size is 0 */
    size_t size;
};

struct bytes bytes_of(const char *text);
bool bytes_equal(struct bytes a, struct bytes b);

/* Orders like memcmp, a prefix first. */
int bytes_compare(struct bytes a, struct bytes b);

/* Returns what comes before `separator`, or everything, and moves `rest` past both. */
struct bytes bytes_cut(struct bytes *rest, struct bytes separator);

/* Start one with `struct buffer text = {.arena = arena};`. Its data always ends in a NUL. */
struct buffer {
    struct arena *arena;
    char *data;
    size_t size, room;
};

/* Adds `size` bytes for the caller to fill, and returns where they start. */
char *buffer_extend(struct buffer *buffer, size_t size);
void buffer_add(struct buffer *buffer, const void *data, size_t size);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_repeat(struct buffer *buffer, char byte, size_t count);
PRINTF_LIKE(2) void buffer_printf(struct buffer *buffer, const char *format, ...);
void buffer_truncate(struct buffer *buffer, size_t size);

/* Views that last until the next addition. Neither holds a null pointer. */
const char *buffer_text(const struct buffer *buffer);
struct bytes buffer_bytes(const struct buffer *buffer);

#endif
