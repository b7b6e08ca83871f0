#include "intake/students.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "intake/ids.h"
#include "intake/names.h"
#include "intake/site.h"

static int compare_owners(const struct claim *left, const struct claim *right)
{
    int order = strcmp(left->id, right->id);
    return order ? order : strcmp(left->site ? left->site : "", right->site ? right->site : "");
}

/* Each student's together, the latest first. */
static int compare_claims(const void *a, const void *b)
{
    const struct claim *left = a;
    const struct claim *right = b;
    int order = compare_owners(left, right);
    if (!order)
        order = (left->attempt < right->attempt) - (left->attempt > right->attempt);
    return order ? order : (left->entry > right->entry) - (left->entry < right->entry);
}

/* Copies only what needs escaping, for a class may be large. */
static const char *visible(struct arena *arena, const char *text)
{
    for (const char *at = text; at && *at; at++)
        if (*at < ' ' || *at > '~')
            return text_visible_line(arena, bytes_of(text));
    return text;
}

static void items_add(const struct input *input, const struct claim *claim, item_list *items)
{
    const struct entry *entry = claim->entry;
    for (size_t i = 0; i < entry->count; i++) {
        struct item item = entry->items[i];
        const char *rest = item.name + input->level.prefix + strlen(entry->name);
        if (*claim->inner)
            item.name = *rest ? path_join(input->arena, claim->inner, rest + 1) : claim->inner;
        else if (*rest || !S_ISREG(item.type))
            item.name = *rest ? rest + 1 : rest;
        else
            item.name = entry->name;
        item.upload_number = claim->upload_number;
        items->items[items->count++] = item;
    }
}

static struct listed_submission student_from(const struct input *input, const struct claim *latest)
{
    struct arena *arena = input->arena;
    struct listed_submission student = {
        .id = listing_id_for(arena, latest->id),
        .path = path_join(arena, input->level.path, latest->entry->name),
        .site = latest->site,
        .name = visible(arena, latest->name),
        .keys = latest->keys,
        .handed_in = latest->handed_in,
        .site_entry = latest->site_entry,
    };
    for (size_t i = 0; i < student.keys.count; i++)
        student.keys.items[i] = visible(arena, student.keys.items[i]);
    student.renamed = !text_equal(student.id, latest->id);
    if (student.renamed)
        LIST_PUSH(arena, &student.attention,
                  "The name is too long or is not printable UTF-8, so this id stands for it.");
    return student;
}

/* An attempt whose time is unknown may be the latest, so it is read too. */
static struct listed_submission student_of(const struct input *input, const struct claim *claims,
                                           size_t count)
{
    struct arena *arena = input->arena;
    struct listed_submission student = student_from(input, claims);
    string_list earlier = {0};
    for (size_t i = 0; i < count; i++)
        student.items.room += claims[i].entry->count;
    student.items.items = ARENA_NEW(arena, struct item, student.items.room);
    for (const struct claim *claim = claims; claim < claims + count; claim++) {
        if (claim->attempt && claim->attempt < claims->attempt) {
            LIST_PUSH(arena, &earlier, visible(arena, claim->entry->name));
            continue;
        }
        items_add(input, claim, &student.items);
        student.marked_late |= claim->marked_late;
        if (claim->doubt && !student.attention.count)
            LIST_PUSH(arena, &student.attention, visible(arena, claim->doubt));
    }
    student.earlier_attempts = earlier.count;
    if (earlier.count)
        LIST_PUSH(arena, &student.notes,
                  arena_printf(arena,
                               "The latest attempt, of %s, was graded. Earlier, and not: %s.",
                               claims->handed_in, names_some(arena, &earlier)));
    return student;
}

static int students_fetch(struct input *input, submission_list *students, struct error *err)
{
    item_refs plan = {0};
    for (size_t s = 0; s < students->count; s++) {
        item_list *items = &students->items[s].items;
        uint64_t room = MOST_UNPACKED_BYTES;
        for (size_t i = 0; i < items->count && i <= MOST_ENTRIES; i++)
            archive_plan(input->arena, &items->items[i], input->request->wanted, &room, &plan);
    }
    return input_fetch(input, &plan, err);
}

int students_find(struct input *input, submission_list *students, struct error *err)
{
    claim_list claims = {0};
    if (site_claim_all(input, &claims, err) < 0)
        return -1;
    if (claims.count)
        qsort(claims.items, claims.count, sizeof *claims.items, compare_claims);
    for (size_t first = 0, end = 0; first < claims.count; first = end) {
        while (end < claims.count && compare_owners(&claims.items[first], &claims.items[end]) == 0)
            end++;
        LIST_PUSH(input->arena, students, student_of(input, &claims.items[first], end - first));
    }
    arena_forget(input->arena, claims.items);
    ids_sort_and_separate(input->arena, students);
    return students_fetch(input, students, err);
}
