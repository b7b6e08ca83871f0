/* Carries a file inside the program. The Makefile must list it as a prerequisite of the object. */
#ifndef CGRADE_BASE_EMBED_H
#define CGRADE_BASE_EMBED_H

#include "base/buffer.h"

/* Defines `static struct bytes name(void)`. The bytes are followed by a NUL. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name "_start:\n.incbin \"" path "\"\n" #name                 \
            "_end:\n.byte 0\n.popsection");                                                        \
    extern const char name##_start[] __attribute__((visibility("hidden")));                        \
    extern const char name##_end[] __attribute__((visibility("hidden")));                          \
    static struct bytes name(void)                                                                 \
    {                                                                                              \
        return (struct bytes){name##_start, (size_t)(name##_end - name##_start)};                  \
    }

#endif
