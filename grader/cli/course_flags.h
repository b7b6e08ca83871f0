/* The flags of `grade` that bear on marks and reports, and not on who is found. */
#ifndef CGRADE_CLI_COURSE_FLAGS_H
#define CGRADE_CLI_COURSE_FLAGS_H

#include "cli/command.h"
#include "pipeline/class.h"

extern const struct flag reveal_flag;
#define COURSE_FLAGS &reveal_flag

int course_options_read(struct arena *arena, const struct arguments *arguments,
                        struct class_options *options, struct error *err);

#endif
