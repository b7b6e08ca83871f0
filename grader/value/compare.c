#include "value/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool numbers_close(const struct tolerance *tolerance, size_t width, long double expected,
                   long double actual)
{
    if (!isfinite(expected) || !isfinite(actual))
        return expected == actual || (isnan(expected) && isnan(actual));
    double usual = width == sizeof(float) ? 1e-5 : 1e-9;
    long double absolute = tolerance->given ? tolerance->absolute : usual;
    long double relative = tolerance->given ? tolerance->relative : usual;
    /* 0.01 has no exact binary form, and an answer that is just 0.01 away is meant to pass. */
    long double bound = fmaxl(absolute, relative * fabsl(expected)) * (1 + 1e-9L);
    return fabsl(expected - actual) <= bound;
}

static int sign_of(const struct type *type, const struct value *value)
{
    if (type->kind == TYPE_POINTER)
        return value->tag != WIRE_NULL;
    long double number = value_number(type, value);
    return isnan(number) ? 2 : (number > 0) - (number < 0);
}

static bool scalars_match(const struct comparison *how, const struct type *type,
                          const struct value *expected, const struct value *actual)
{
    if (how->mode == COMPARE_SIGN)
        return sign_of(type, expected) == sign_of(type, actual);
    if (how->mode == COMPARE_TRUTH)
        return !sign_of(type, expected) == !sign_of(type, actual);
    bool counts = type->kind >= TYPE_SIGNED && !type->enumerator_count;
    if (type->kind == TYPE_FLOAT || (counts && how->tolerant_integers && how->tolerance.given))
        return numbers_close(&how->tolerance, type->size, value_number(type, expected),
                             value_number(type, actual));
    return expected->bits == actual->bits;
}

static bool items_match(const struct comparison *how, const struct type *type,
                        const struct value *expected, const struct value *actual)
{
    if (how->any_order && type_is_sequence(type)) {
        SCOPED_ARENA(arena);
        struct pairing pairing;
        return values_pair(&arena, how, type->target, expected, actual, &pairing) == actual->count;
    }
    for (uint32_t i = 0; i < expected->count; i++)
        if (!type_ignores(type, i) &&
            !values_match(how, type->kind == TYPE_STRUCT ? type->members[i].type : type->target,
                          &expected->items[i], &actual->items[i]))
            return false;
    return true;
}

bool values_match(const struct comparison *how, const struct type *type,
                  const struct value *expected, const struct value *actual)
{
    if (expected->tag == WIRE_ABSENT || (how->skip_blank && value_is_blank(type, expected)))
        return true;
    if (how->skip_blank && value_is_blank(type, actual))
        return false;
    if (type_is_scalar(type) || (how->mode == COMPARE_TRUTH && type->kind == TYPE_POINTER &&
                                 (type->use != POINTER_ONE || !how->skip_blank)))
        return scalars_match(how, type, expected, actual);
    if (expected->tag != actual->tag)
        return !how->strict_null && value_order(type, expected, actual) == 0;
    uint32_t written = type->text && how->skip_blank ? text_written(type, expected) : 0;
    if (written && written < expected->count)
        return written <= actual->count && !memcmp(expected->text, actual->text, written);
    if (expected->count != actual->count)
        return false;
    return type->text ? value_order(type, expected, actual) == 0
                      : items_match(how, type, expected, actual);
}

struct sorting {
    const struct type *element;
    const struct value *items;
};

static int compare_indexes(const void *a, const void *b, void *context)
{
    const struct sorting *sorting = context;
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    int order = value_order(sorting->element, &sorting->items[left], &sorting->items[right]);
    return order ? order : (left > right) - (left < right);
}

static uint32_t *sorted_indexes(struct arena *arena, const struct type *element,
                                const struct value *sequence)
{
    uint32_t *indexes = ARENA_NEW(arena, uint32_t, sequence->count);
    for (uint32_t i = 0; i < sequence->count; i++)
        indexes[i] = i;
    qsort_r(indexes, sequence->count, sizeof *indexes, compare_indexes,
            &(struct sorting){element, sequence->items});
    return indexes;
}

enum { UNPAIRED = -1 };

struct matching {
    struct comparison how;
    const struct type *element;
    const struct value *expected, *actual;
    int64_t *partner; /* for each actual element */
    uint32_t *visited_by;
    size_t effort_left;
};

/* Exact for values that must be identical, and for single numbers. */
static void pair_in_sorted_order(struct arena *arena, struct matching *m)
{
    uint32_t *expected = sorted_indexes(arena, m->element, m->expected);
    uint32_t *actual = sorted_indexes(arena, m->element, m->actual);
    for (uint32_t e = 0, a = 0; e < m->expected->count && a < m->actual->count;) {
        const struct value *wanted = &m->expected->items[expected[e]];
        const struct value *given = &m->actual->items[actual[a]];
        if (values_match(&m->how, m->element, wanted, given))
            m->partner[actual[a++]] = expected[e++];
        else if (value_order(m->element, wanted, given) < 0)
            e++;
        else
            a++;
    }
}

/* Finds a partner for expected element `e`, moving earlier pairs aside if need be. */
static bool augment(struct matching *m, uint32_t e, uint32_t round, unsigned depth)
{
    for (int moving = 0; moving < 2 && depth < WIRE_DEEPEST; moving++)
        for (uint32_t a = 0; a < m->actual->count && m->effort_left; a++) {
            m->effort_left--;
            if ((m->partner[a] != UNPAIRED) != moving || m->visited_by[a] == round ||
                !values_match(&m->how, m->element, &m->expected->items[e], &m->actual->items[a]))
                continue;
            m->visited_by[a] = round;
            if (!moving || augment(m, (uint32_t)m->partner[a], round, depth + 1)) {
                m->partner[a] = e;
                return true;
            }
        }
    return false;
}

static size_t flag_pairs(const struct matching *m, struct pairing *pairing)
{
    size_t pairs = 0;
    for (uint32_t a = 0; a < m->actual->count; a++)
        if (m->partner[a] != UNPAIRED) {
            pairing->expected[m->partner[a]] = pairing->actual[a] = true;
            pairs++;
        }
    return pairs;
}

size_t values_pair(struct arena *arena, const struct comparison *how, const struct type *element,
                   const struct value *expected, const struct value *actual,
                   struct pairing *pairing)
{
    enum { MOST_EFFORT = 50 * 1000 * 1000 };
    struct matching m = {*how, element, expected, actual, .effort_left = MOST_EFFORT};
    m.how.any_order = false;
    m.partner = ARENA_NEW(arena, int64_t, actual->count);
    for (uint32_t a = 0; a < actual->count; a++)
        m.partner[a] = UNPAIRED;
    pairing->expected = ARENA_NEW(arena, bool, expected->count);
    pairing->actual = ARENA_NEW(arena, bool, actual->count);
    pair_in_sorted_order(arena, &m);
    size_t pairs = flag_pairs(&m, pairing);

    /* Records that are only close may sort differently on the two sides. */
    if (pairs == expected->count || pairs == actual->count ||
        (how->mode == COMPARE_VALUE && !how->tolerance.given &&
         !type_holds((struct type *)element, TYPE_FLOAT)))
        return pairs;
    m.visited_by = ARENA_NEW(arena, uint32_t, actual->count);
    for (uint32_t e = 0; e < expected->count; e++)
        if (!pairing->expected[e])
            augment(&m, e, e + 1, 0);
    return flag_pairs(&m, pairing);
}
