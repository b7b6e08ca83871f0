#include "base/error.h"

#include <stdio.h>
#include <string.h>

void error_set(struct error *err, enum error_kind kind, int code, const char *format, ...)
{
    SCOPED_ARENA(arena);
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(&arena, format, args);
    va_end(args);
    snprintf(err->message, sizeof err->message, "%s%s%s", text, code ? ": " : "",
             code ? strerror(code) : "");
    err->kind = kind;
    if (code)
        errno = code;
}
