/* Explains how a value differs from the expected one. */
#ifndef CGRADE_JUDGE_VALUES_H
#define CGRADE_JUDGE_VALUES_H

#include "base/digest.h"
#include "judge/detail.h"

/* One output of a call that does not match. */
struct mismatch {
    const struct comparison *how;
    const struct type *type;
    const struct value *expected, *actual;
};

void mismatch_describe(struct arena *arena, const struct mismatch *mismatch, const char *name,
                       json_t *detail);

/* Adds the actual value, less what the comparison leaves open, such as its order. */
void mismatch_digest(const struct mismatch *mismatch, struct digest *digest);

#endif
