/* What object files define, and what they call. */
#ifndef CGRADE_COMPILE_SYMBOLS_H
#define CGRADE_COMPILE_SYMBOLS_H

#include "base/files.h"

struct symbols {
    string_list defined;   /* external ones, sorted */
    string_list undefined; /* used, and defined in none of the objects */
};

struct symbols symbols_read(struct arena *arena, const file_list *objects);
bool symbols_define(const struct symbols *symbols, const char *name);

/* Every external symbol that running the `roots` can lead to, through any of the objects. */
string_list symbols_reached(struct arena *arena, const file_list *objects,
                            const string_list *roots);

/* Whether libc, libm or the compiler's own library will supply it. */
bool symbol_is_in_library(const char *name);

/* The name that a C program calls it by: `scanf` for `__isoc99_scanf`. */
const char *symbol_plain_name(struct arena *arena, const char *name);

#endif
