/* What a command declares about itself. Its parsing and its help both follow from that. */
#ifndef CGRADE_CLI_COMMAND_H
#define CGRADE_CLI_COMMAND_H

#include "base/error.h"
#include "base/text.h"

/* Every command, in the order of the help. NAME.c defines NAME_command. */
#define EACH_COMMAND(DO)                                                                           \
    DO(grade)                                                                                      \
    DO(check) DO(init) DO(verify) DO(handout) DO(export) DO(merge) DO(gradescope) DO(doctor)

struct flag {
    const char *name;       /* "--out" */
    const char *value_name; /* "DIR", or NULL for a flag that takes no value */
    const char *help;
    const char *fallback; /* the value when it is not given, or NULL */
};

struct given_flag {
    const struct flag *flag;
    const char *value;
};

struct arguments {
    string_list operands;
    LIST(struct given_flag) flags;
};

struct command {
    const char *name;
    const char *summary;
    const char *operands; /* as the usage line shows them */
    size_t least_operands, most_operands;
    const struct flag *const *flags; /* ends with NULL */
    const char *description;
    const char *examples; /* a line each */

    /* Returns the exit code, or -1 with `err` set. */
    int (*run)(struct arena *arena, const struct arguments *arguments, struct error *err);
};

#define DECLARE_COMMAND(name) extern const struct command name##_command;
EACH_COMMAND(DECLARE_COMMAND)

/* `words` are those after the command's name, and end with NULL. */
int arguments_parse(struct arena *arena, const struct command *command, char *const *words,
                    struct arguments *arguments, struct error *err);

bool arguments_have(const struct arguments *arguments, const struct flag *flag);

/* The last value given, or the flag's fallback. */
const char *arguments_value(const struct arguments *arguments, const struct flag *flag);

/* Reads a whole number from 1 to `most`. `*number` is left alone when the flag is not given. */
int arguments_count(const struct arguments *arguments, const struct flag *flag, unsigned most,
                    unsigned *number, struct error *err);

void command_write_help(struct buffer *out, const struct command *command);

#endif
