#include "cli/command.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct flag *find_flag(struct arena *arena, const struct command *command,
                                    const char *name, struct error *err)
{
    /* The dashes are left out, or they would make any two short flags look alike. */
    string_list names = {0};
    for (const struct flag *const *flag = command->flags; *flag; flag++) {
        if (text_equal((*flag)->name, name))
            return *flag;
        LIST_PUSH(arena, &names, (*flag)->name + strlen("--"));
    }
    LIST_PUSH(arena, &names, "help");
    const char *nearest = strings_nearest(&names, name + strspn(name, "-"));
    error_set(err, ERROR_INPUT, 0, "%s has no flag %s%s", command->name, name,
              nearest ? arena_printf(arena, "; did you mean --%s?", nearest) : "");
    return NULL;
}

/* Returns how many words the flag took, or -1. */
static int parse_flag(struct arena *arena, const struct command *command, char *const *words,
                      struct arguments *arguments, struct error *err)
{
    size_t length = strcspn(words[0], "=");
    const struct flag *flag = find_flag(arena, command, arena_copy(arena, words[0], length), err);
    if (!flag)
        return -1;
    const char *value = words[0][length] ? words[0] + length + 1 : NULL;
    if (value && !flag->value_name)
        return error_input(err, "%s takes no value", flag->name);
    bool takes_next = flag->value_name && !value && words[1] && !text_starts_with(words[1], "--");
    if (takes_next)
        value = words[1];
    if (flag->value_name && (!value || !*value))
        return error_input(err, "%s needs a value: %s %s", flag->name, flag->name,
                           flag->value_name);
    LIST_PUSH(arena, &arguments->flags, (struct given_flag){flag, value});
    return takes_next ? 2 : 1;
}

int arguments_parse(struct arena *arena, const struct command *command, char *const *words,
                    struct arguments *arguments, struct error *err)
{
    *arguments = (struct arguments){0};
    for (bool flags_ended = false; *words;) {
        int taken = 1;
        if (flags_ended || (*words)[0] != '-')
            LIST_PUSH(arena, &arguments->operands, *words);
        else if (text_equal(*words, "--"))
            flags_ended = true;
        else
            taken = parse_flag(arena, command, words, arguments, err);
        if (taken < 0)
            return -1;
        words += taken;
    }
    if (arguments->operands.count < command->least_operands)
        return error_input(err, "%s needs %s", command->name, command->operands);
    if (arguments->operands.count > command->most_operands)
        return error_input(err, "%s did not expect %s", command->name,
                           arguments->operands.items[command->most_operands]);
    return 0;
}

static const struct given_flag *last_given(const struct arguments *arguments,
                                           const struct flag *flag)
{
    for (size_t i = arguments->flags.count; i > 0; i--)
        if (arguments->flags.items[i - 1].flag == flag)
            return &arguments->flags.items[i - 1];
    return NULL;
}

bool arguments_have(const struct arguments *arguments, const struct flag *flag)
{
    return last_given(arguments, flag) != NULL;
}

const char *arguments_value(const struct arguments *arguments, const struct flag *flag)
{
    const struct given_flag *given = last_given(arguments, flag);
    return given ? given->value : flag->fallback;
}

int arguments_count(const struct arguments *arguments, const struct flag *flag, unsigned most,
                    unsigned *number, struct error *err)
{
    const char *text = arguments_value(arguments, flag);
    if (!text)
        return 0;
    char *end;
    unsigned long value = strtoul(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || value < 1 || value > most)
        return error_input(err, "%s must be a whole number from 1 to %u, not %s", flag->name, most,
                           text);
    *number = (unsigned)value;
    return 0;
}

static void write_flag_help(struct buffer *out, const struct flag *flag)
{
    const char *usage =
        arena_printf(out->arena, "%s %s", flag->name, flag->value_name ? flag->value_name : "");
    buffer_printf(out, "  %-22s %s", usage, flag->help);
    if (flag->fallback)
        buffer_printf(out, " (default: %s)", flag->fallback);
    buffer_add_text(out, "\n");
}

void command_write_help(struct buffer *out, const struct command *command)
{
    buffer_printf(out, "Usage: cgrade %s %s%s[FLAGS]\n\n%s\n\nFlags:\n", command->name,
                  command->operands, *command->operands ? " " : "", command->description);
    for (const struct flag *const *flag = command->flags; *flag; flag++)
        write_flag_help(out, *flag);
    write_flag_help(out, &(struct flag){.name = "--help", .help = "show this help"});
    buffer_add_text(out, "\nExamples:\n");
    for (struct bytes rest = bytes_of(command->examples); rest.size;) {
        struct bytes line = bytes_cut(&rest, bytes_of("\n"));
        buffer_printf(out, "  %.*s\n", (int)line.size, line.data);
    }
}
