/* Faulty: decompose never frees the list that generate gave it. */
#include "magic_square.h"

#include <stdlib.h>

static void swap(int *a, int *b)
{
    int kept = *a;
    *a = *b;
    *b = kept;
}

static Square transpose(Square m)
{
    swap(&m.cell[0][1], &m.cell[1][0]);
    swap(&m.cell[0][2], &m.cell[2][0]);
    swap(&m.cell[1][2], &m.cell[2][1]);
    return m;
}

Square flip(Square m, FlipDirection d)
{
    if (d == VERT)
        return transpose(flip(transpose(m), HORI));
    for (int c = 0; c < COLS; c++)
        swap(&m.cell[0][c], &m.cell[ROWS - 1][c]);
    return m;
}

Square rotate(Square m, RotateDirection d, int n)
{
    return n == 0 ? m : rotate(flip(transpose(m), d == CLOCK ? VERT : HORI), d, n - 1);
}

static int order(const void *left, const void *right)
{
    const Square *a = left, *b = right;
    for (int k = 0; k < ROWS * COLS; k++) {
        int x = a->cell[k / COLS][k % COLS], y = b->cell[k / COLS][k % COLS];
        if (x != y)
            return x < y ? -1 : 1;
    }
    return 0;
}

bool before(Square m1, Square m2)
{
    return order(&m1, &m2) < 0;
}

Square *generate(Square m, size_t *count)
{
    Square *forms = malloc(sizeof(Square[12]));
    for (int n = 0; n < 4; n++) {
        forms[3 * n] = rotate(m, COUNTER, n);
        forms[3 * n + 1] = flip(forms[3 * n], HORI);
        forms[3 * n + 2] = flip(forms[3 * n], VERT);
    }
    qsort(forms, 12, sizeof *forms, order);
    size_t last = 0;
    for (size_t i = 1; i < 12; i++)
        if (order(&forms[last], &forms[i]) != 0)
            forms[++last] = forms[i];
    *count = last + 1;
    return realloc(forms, *count * sizeof *forms);
}

static bool adds_up(SquarePair pair, const Square *sum, int k)
{
    int r = k / COLS, c = k % COLS;
    return r == ROWS || (pair.first.cell[r][c] + pair.second.cell[r][c] == sum->cell[r][c] &&
                         adds_up(pair, sum, k + 1));
}

SquarePair *decompose(Square m, size_t *count)
{
    size_t n;
    Square *magic = generate((Square){{{6, 1, 8}, {7, 5, 3}, {2, 9, 4}}}, &n);
    SquarePair *pairs = NULL;
    *count = 0;
    for (size_t k = 0; k < n * n; k++) {
        SquarePair pair = {magic[k % n], magic[k / n]};
        if (adds_up(pair, &m, 0)) {
            pairs = realloc(pairs, ++*count * sizeof *pairs);
            pairs[*count - 1] = pair;
        }
    }
    return pairs;
}

/* With 1 to 9 in place, two rows force the third, and 5 in the centre forces the diagonals. */
bool is_magic_square(Square m)
{
    unsigned present = 0;
    for (int k = 0; k < ROWS * COLS; k++) {
        int value = m.cell[k / COLS][k % COLS];
        if (value >= MIN_VALUE && value <= MAX_VALUE)
            present |= 1U << (value - MIN_VALUE);
    }
    if (present != 0x1ff || m.cell[1][1] != 5)
        return false;
    for (int i = 0; i < 2; i++)
        if (m.cell[i][0] + m.cell[i][1] + m.cell[i][2] != 15 ||
            m.cell[0][i] + m.cell[1][i] + m.cell[2][i] != 15)
            return false;
    return true;
}
