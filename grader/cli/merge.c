#include <stdint.h>

#include "cli/course_flags.h"

static const struct flag out_flag = {
    .name = "--out",
    .value_name = "DIR",
    .help = "where the joined reports go",
    .fallback = "reports",
};

static int merge(struct arena *arena, const struct arguments *arguments, struct error *err)
{
    struct class_options options = {
        .out_folder = arguments_value(arguments, &out_flag),
        .against = arguments_value(arguments, &against_flag),
    };
    struct class_outcome outcome;
    if (class_merge(arena, &arguments->operands, &options, &outcome, err) < 0)
        return -1;
    return class_outcome_print(arena, &outcome, err);
}

const struct command merge_command = {
    .name = "merge",
    .summary = "join the reports of a class that was graded in shards",
    .operands = "SHARD...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .flags = (const struct flag *const[]){&out_flag, &against_flag, NULL},
    .description = "Joins the folders that `cgrade grade --shard` wrote into the reports that one\n"
                   "run would have given. Shards that are missing, repeated, or graded with\n"
                   "another version of the assignment are refused, and nothing is written.",
    .examples = "cgrade merge shards/* --out reports\n"
                "cgrade merge shard1 shard2 --against released.csv",
    .run = merge,
};
