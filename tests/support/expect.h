/* Assertions whose failures show what was found. Each evaluates its arguments once. */
#ifndef CGRADE_TESTS_EXPECT_H
#define CGRADE_TESTS_EXPECT_H

#include <criterion/criterion.h>
#include <string.h>

#include "support/command.h"
#include "support/grading.h"

/* Ends the test unless a command exited with `code`. */
#define assert_status(command, code)                                                               \
    do {                                                                                           \
        struct command_result ran_ = (command);                                                    \
        int wanted_ = (code);                                                                      \
        cr_assert(ran_.status == wanted_, "exit code %d, not %d:\n%.4000s%.4000s", ran_.status,    \
                  wanted_, ran_.out, ran_.err);                                                    \
    } while (0)

#define expect_text(actual, expected)                                                              \
    EXPECT_TEXTS(actual, expected, text_equal(whole_, part_), "expected")
#define expect_contains(text, part)                                                                \
    EXPECT_TEXTS(text, part, strstr(whole_, part_), "expected to see")
#define expect_lacks(text, part) EXPECT_TEXTS(text, part, !strstr(whole_, part_), "did not expect")

#define EXPECT_TEXTS(whole, part, holds, claim)                                                    \
    do {                                                                                           \
        const char *whole_ = (whole), *part_ = (part);                                             \
        cr_expect(whole_ && (holds), claim " \"%.4000s\", and found:\n%.8000s", part_,             \
                  whole_ ? whole_ : "(nothing)");                                                  \
    } while (0)

/* Checks the score of a group, or with NULL of the submission. */
#define expect_score(result, group, expected)                                                      \
    do {                                                                                           \
        const json_t *result_ = (result);                                                          \
        const char *group_ = (group);                                                              \
        double found_ = score_of(result_, group_), wanted_ = (expected);                           \
        cr_expect(found_ > wanted_ - 0.001 && found_ < wanted_ + 0.001,                            \
                  "%s scored %g, not %g, in %s: %s", text_at(result_, "student"), found_, wanted_, \
                  group_ ? group_ : "all", verdicts_of(result_, group_));                          \
    } while (0)

#endif
