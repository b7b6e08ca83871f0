/* Advice for a key that is no misspelling: another word for a real key, or one out of its place. */
#ifndef CGRADE_ASSIGNMENT_MISPLACED_H
#define CGRADE_ASSIGNMENT_MISPLACED_H

#include "base/text.h"

/* The end of a sentence about `key`, which is not among the `allowed`; or NULL. */
const char *key_advice(struct arena *arena, const char *key, const string_list *allowed);

#endif
