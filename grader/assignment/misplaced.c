#include "assignment/misplaced.h"

#include "assignment/keys.h"

struct meaning {
    const char *what, *keys;
};

/* The first that is allowed wins, so `input` is args for a function and stdin for a program. */
static const struct meaning synonyms[] = {
    {"args", "input inputs arguments params parameters"},
    {"stdin", "input inputs"},
    {"argv", "args arguments"},
    {"returns", "expect expected result answer"},
    {"stdout", "expect expected prints expected_output"},
    {"exit_code", "returns exit status return_code"},
    {"cases", "tests"},
    {"params", "parameters args arguments"},
    {"result", "returns return"},
    {"points", "marks score"},
    {"weight", "points marks score"},
    {"length", "size len count"},
    {"time", "timeout"},
    {"name", "title description"},
    {"title", "name"},
    {"flags", "cflags"},
    {"standard", "std"},
};

static const struct meaning places[] = {
    {"under 'limits', as in limits: {time: 2s}", "time timeout memory processes"},
    {"under 'params' or 'result', as in result: {order: any}", KEYS_PARAM},
    {"in a case", KEYS_ANY_CASE " " KEYS_CALL " " KEYS_RUN},
    {"in a step", KEYS_STEP},
    {"in a group's file", KEYS_FUNCTION_GROUP " " KEYS_PROGRAM_GROUP},
    {"in assignment.yaml", KEYS_ASSIGNMENT},
};

static bool means(struct arena *arena, const struct meaning *meaning, const char *key)
{
    string_list keys = {0};
    strings_add_words(arena, &keys, meaning->keys);
    return strings_contain(&keys, key);
}

const char *key_advice(struct arena *arena, const char *key, const string_list *allowed)
{
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (means(arena, &synonyms[i], key) && strings_contain(allowed, synonyms[i].what))
            return arena_printf(arena, "did you mean '%s'?", synonyms[i].what);
    for (size_t i = 0; i < COUNT_OF(places) && !strings_nearest(allowed, key); i++)
        if (means(arena, &places[i], key))
            return arena_printf(arena, "it goes %s. Here, choose from %s", places[i].what,
                                strings_join(arena, allowed, ", "));
    return NULL;
}
