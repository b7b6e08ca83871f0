/* An error that Valgrind reported. */
#ifndef CGRADE_RUN_FINDING_H
#define CGRADE_RUN_FINDING_H

#include <stdint.h>

#include "base/buffer.h"

enum { FINDING_MOST_STACKS = 3, FINDING_MOST_FRAMES = 24 };

struct finding {
    const char *kind;    /* such as InvalidWrite or Leak_DefinitelyLost */
    const char *what;    /* Valgrind's sentence */
    const char *address; /* its sentence on the address, or "" */
    size_t leaked_bytes;

    /* Code addresses, innermost first and ended by 0: where it happened, then where the block was
     * allocated or freed, then, for a freed one, where it was allocated. */
    uint64_t stacks[FINDING_MOST_STACKS][FINDING_MOST_FRAMES + 1];
};

/* Reads the first error in a child's XML log, which is not trusted. False when there is none. */
bool finding_read(struct arena *arena, struct bytes log, struct finding *finding);

#endif
