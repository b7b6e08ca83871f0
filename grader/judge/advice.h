/* What to do about a compiler's message, in a beginner's words. */
#ifndef CGRADE_JUDGE_ADVICE_H
#define CGRADE_JUDGE_ADVICE_H

/* Each returns NULL where it has nothing to add. */
const char *advice_for_message(const char *message);

/* For a function or header that exists only on some other system. */
const char *advice_for_name(const char *name);

#endif
