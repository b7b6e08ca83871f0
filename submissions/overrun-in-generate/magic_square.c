/* Faulty: generate marks the end of its list, which for eight forms lies past the block. */
#include <stdlib.h>
#include <string.h>

#include "magic_square.h"

#define CELL(square, k) ((square).cell[(k) / COLS][(k) % COLS])

/* The first four are 0 to 3 turns clockwise. */
static const char *const MOVES[8] = {"012345678", "630741852", "876543210", "258147036",
                                     "678345012", "210543876", "036147258", "852741630"};

static const Square MAGIC[8] = {
    {{{8, 3, 4}, {1, 5, 9}, {6, 7, 2}}}, {{{8, 1, 6}, {3, 5, 7}, {4, 9, 2}}},
    {{{6, 7, 2}, {1, 5, 9}, {8, 3, 4}}}, {{{6, 1, 8}, {7, 5, 3}, {2, 9, 4}}},
    {{{4, 9, 2}, {3, 5, 7}, {8, 1, 6}}}, {{{4, 3, 8}, {9, 5, 1}, {2, 7, 6}}},
    {{{2, 9, 4}, {7, 5, 3}, {6, 1, 8}}}, {{{2, 7, 6}, {9, 5, 1}, {4, 3, 8}}},
};

static Square move(Square m, int which)
{
    Square moved;
    for (int k = 0; k < 9; k++)
        CELL(moved, k) = CELL(m, MOVES[which][k] - '0');
    return moved;
}

static bool listed(const Square *list, size_t length, Square m)
{
    while (length--)
        if (memcmp(list++, &m, sizeof m) == 0)
            return true;
    return false;
}

Square flip(Square m, FlipDirection d)
{
    return move(m, d == HORI ? 4 : 5);
}

Square rotate(Square m, RotateDirection d, int n)
{
    return move(m, (d == CLOCK ? n : -n) & 3);
}

Square *generate(Square m, size_t *count)
{
    Square *forms = calloc(8, sizeof *forms);
    size_t n = 0;
    for (int which = 7; which >= 0; which--)
        if (!listed(forms, n, move(m, which)))
            forms[n++] = move(m, which);
    forms[n].cell[0][0] = 0;
    *count = n;
    return forms;
}

bool before(Square m1, Square m2)
{
    int k = 0;
    while (k < 8 && CELL(m1, k) == CELL(m2, k))
        k++;
    return CELL(m1, k) < CELL(m2, k);
}

SquarePair *decompose(Square m, size_t *count)
{
    SquarePair found[8];
    size_t n = 0;
    for (int i = 0; i < 8; i++) {
        Square rest;
        for (int k = 0; k < 9; k++)
            CELL(rest, k) = (int)((long long)CELL(m, k) - CELL(MAGIC[i], k));
        if (listed(MAGIC, 8, rest))
            found[n++] = (SquarePair){MAGIC[i], rest};
    }
    *count = n;
    if (n == 0)
        return NULL;
    SquarePair *pairs = malloc(n * sizeof *pairs);
    memcpy(pairs, found, n * sizeof *pairs);
    return pairs;
}

bool is_magic_square(Square m)
{
    return listed(MAGIC, 8, m);
}
