#include "cli/course_flags.h"

const struct flag reveal_flag = {
    .name = "--reveal",
    .help = "show hidden cases' inputs in students' reports, for appeals",
};

int course_options_read(struct arena *arena, const struct arguments *arguments,
                        struct class_options *options, struct error *err)
{
    (void)arena;
    (void)err;
    options->reveal = arguments_have(arguments, &reveal_flag);
    return 0;
}
