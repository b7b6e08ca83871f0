#include "intake/ids.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"

/* An id and what reports add to it must fit a file name of 255 bytes. */
enum { MOST_ID_BYTES = 240, SHORTENED_ID_BYTES = 200, MOST_NAME_BYTES = 100, TAG_DIGITS = 12 };

static int whole_characters(const char *text, size_t most)
{
    size_t size = strnlen(text, most);
    while (size && (text[size] & 0xc0) == 0x80)
        size--;
    return (int)size;
}

/* Ends `id` with a tag that depends on `name` alone, and so is the same in every run. */
static const char *tagged(struct arena *arena, const char *id, const char *name)
{
    return arena_printf(arena, "%.*s~%.*s", whole_characters(id, SHORTENED_ID_BYTES), id,
                        TAG_DIGITS, digest_of(arena, bytes_of(name)));
}

const char *listing_id_for(struct arena *arena, const char *name)
{
    const char *id = text_visible_line(arena, bytes_of(name));
    return strlen(id) > MOST_ID_BYTES || !path_stays_inside(id) ? tagged(arena, id, name) : id;
}

const char *id_of_person(struct arena *arena, const char *name, const char *key)
{
    name = name ? name : "";
    key = key ? key : "";
    char *id = arena_printf(arena, "%.*s%s%s", whole_characters(name, MOST_NAME_BYTES), name,
                            *name && *key ? "_" : "", key);
    for (char *at = id; *at; at++)
        if (strchr(" /", *at) || (at == id && *at == '.'))
            *at = '_';
    return id;
}

static int compare_ids(const void *a, const void *b)
{
    const struct listed_submission *left = a;
    const struct listed_submission *right = b;
    int order = strcmp(left->id, right->id);
    if (!order)
        order = left->renamed - right->renamed;
    return order ? order : strcmp(left->path, right->path);
}

/* An escaped name may equal another folder's real name, which then keeps it. */
void ids_sort_and_separate(struct arena *arena, submission_list *submissions)
{
    struct listed_submission *all = submissions->items;
    for (bool clashed = submissions->count > 1; clashed;) {
        qsort(all, submissions->count, sizeof *all, compare_ids);
        clashed = false;
        for (size_t i = submissions->count - 1; i > 0; i--) {
            if (!text_equal(all[i].id, all[i - 1].id))
                continue;
            all[i].id =
                tagged(arena, all[i].id, path_join(arena, all[i].id, path_base(all[i].path)));
            clashed = true;
        }
    }
}
