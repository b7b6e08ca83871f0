/* The reference solution. Every expected value in the cases comes from here. */
#include "magic_square.h"

#include <stdlib.h>

enum {
    FULL_TURN = 4, /* quarter turns */
    MAX_FORMS = 8, /* four rotations, each plain and flipped */
    MAGIC_SUM = 15 /* 1 + 2 + ... + 9, shared among three rows */
};

static const Square LO_SHU = {{{6, 1, 8}, {7, 5, 3}, {2, 9, 4}}};

Square flip(Square m, FlipDirection d)
{
    Square flipped;
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            flipped.cell[r][c] = d == HORI ? m.cell[ROWS - 1 - r][c] : m.cell[r][COLS - 1 - c];
    return flipped;
}

/* The left column, read upwards, becomes the top row. */
static Square turn_clockwise(Square m)
{
    Square turned;
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            turned.cell[r][c] = m.cell[ROWS - 1 - c][r];
    return turned;
}

Square rotate(Square m, RotateDirection d, int n)
{
    int turns = n % FULL_TURN;
    if (d == COUNTER)
        turns = (FULL_TURN - turns) % FULL_TURN;
    for (int i = 0; i < turns; i++)
        m = turn_clockwise(m);
    return m;
}

static bool equal(Square a, Square b)
{
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            if (a.cell[r][c] != b.cell[r][c])
                return false;
    return true;
}

static void add_if_new(Square *forms, size_t *count, Square form)
{
    for (size_t i = 0; i < *count; i++)
        if (equal(forms[i], form))
            return;
    forms[(*count)++] = form;
}

/* One flip is enough: the other is that flip and a half turn. */
Square *generate(Square m, size_t *count)
{
    *count = 0;
    Square *forms = malloc(MAX_FORMS * sizeof *forms);
    if (!forms)
        return NULL;
    for (int turns = 0; turns < FULL_TURN; turns++) {
        Square turned = rotate(m, CLOCK, turns);
        add_if_new(forms, count, turned);
        add_if_new(forms, count, flip(turned, HORI));
    }
    return forms;
}

bool before(Square m1, Square m2)
{
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            if (m1.cell[r][c] != m2.cell[r][c])
                return m1.cell[r][c] < m2.cell[r][c];
    return false;
}

static Square add(Square a, Square b)
{
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            a.cell[r][c] += b.cell[r][c];
    return a;
}

/* A pair's first square fixes its second, so there are no more pairs than forms. */
SquarePair *decompose(Square m, size_t *count)
{
    size_t form_count;
    Square *magic = generate(LO_SHU, &form_count);
    SquarePair *pairs = malloc(MAX_FORMS * sizeof *pairs);
    *count = 0;
    for (size_t i = 0; pairs && i < form_count; i++)
        for (size_t j = 0; j < form_count; j++)
            if (equal(add(magic[i], magic[j]), m))
                pairs[(*count)++] = (SquarePair){magic[i], magic[j]};
    free(magic);
    return pairs;
}

/* Three ints may add up to more than an int holds, hence the wider type. */
static bool is_magic_line(long long a, long long b, long long c)
{
    return a + b + c == MAGIC_SUM;
}

static bool has_magic_lines(const Square *m)
{
    for (int r = 0; r < ROWS; r++)
        if (!is_magic_line(m->cell[r][0], m->cell[r][1], m->cell[r][2]))
            return false;
    for (int c = 0; c < COLS; c++)
        if (!is_magic_line(m->cell[0][c], m->cell[1][c], m->cell[2][c]))
            return false;
    return is_magic_line(m->cell[0][0], m->cell[1][1], m->cell[2][2]) &&
           is_magic_line(m->cell[0][2], m->cell[1][1], m->cell[2][0]);
}

/* Nine cells in range with no repeat must hold each value once. */
static bool has_each_value_once(const Square *m)
{
    bool seen[MAX_VALUE + 1] = {false};
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++) {
            int value = m->cell[r][c];
            if (value < MIN_VALUE || value > MAX_VALUE || seen[value])
                return false;
            seen[value] = true;
        }
    }
    return true;
}

/* The sums come first, because most grids already fail at the top row. */
bool is_magic_square(Square m)
{
    return has_magic_lines(&m) && has_each_value_once(&m);
}
