/* Faulty: generate lists eight forms even when some of them are equal. */
#include <stdlib.h>

#include "magic_square.h"

Square flip(Square m, FlipDirection d)
{
    Square out = m;
    for (int i = 0; i < 3; i++) {
        if (d == HORI) {
            out.cell[0][i] = m.cell[2][i];
            out.cell[2][i] = m.cell[0][i];
        } else {
            out.cell[i][0] = m.cell[i][2];
            out.cell[i][2] = m.cell[i][0];
        }
    }
    return out;
}

Square rotate(Square m, RotateDirection d, int n)
{
    for (int turn = 0; turn < n; turn++) {
        Square old = m;
        for (int i = 0; i < ROWS; i++) {
            for (int j = 0; j < COLS; j++) {
                if (d == CLOCK)
                    m.cell[j][2 - i] = old.cell[i][j];
                else
                    m.cell[2 - j][i] = old.cell[i][j];
            }
        }
    }
    return m;
}

bool same(Square a, Square b)
{
    int matches = 0;
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLS; j++)
            if (a.cell[i][j] == b.cell[i][j])
                matches++;
    return matches == ROWS * COLS;
}

Square *generate(Square m, size_t *count)
{
    Square *list = malloc(8 * sizeof(Square));
    for (int k = 0; k < 8; k++)
        list[k] = rotate(k < 4 ? m : flip(m, VERT), CLOCK, k % 4);
    *count = 8;
    return list;
}

bool before(Square m1, Square m2)
{
    for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j < COLS; j++) {
            if (m1.cell[i][j] < m2.cell[i][j])
                return true;
            if (m1.cell[i][j] > m2.cell[i][j])
                return false;
        }
    }
    return false;
}

SquarePair *decompose(Square m, size_t *count)
{
    Square start = {{{6, 1, 8}, {7, 5, 3}, {2, 9, 4}}};
    size_t total;
    Square *all = generate(start, &total);
    SquarePair *answers = malloc(64 * sizeof(SquarePair));
    *count = 0;
    for (size_t a = 0; a < total; a++) {
        for (size_t b = 0; b < total; b++) {
            Square sum;
            for (int i = 0; i < ROWS; i++)
                for (int j = 0; j < COLS; j++)
                    sum.cell[i][j] = all[a].cell[i][j] + all[b].cell[i][j];
            if (same(sum, m)) {
                answers[*count].first = all[a];
                answers[*count].second = all[b];
                *count += 1;
            }
        }
    }
    free(all);
    return answers;
}

bool is_magic_square(Square m)
{
    int times[10] = {0};
    for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j < COLS; j++) {
            if (m.cell[i][j] < MIN_VALUE || m.cell[i][j] > MAX_VALUE)
                return false;
            if (++times[m.cell[i][j]] > 1)
                return false;
        }
    }
    for (int i = 0; i < 3; i++) {
        if (m.cell[i][0] + m.cell[i][1] + m.cell[i][2] != 15)
            return false;
        if (m.cell[0][i] + m.cell[1][i] + m.cell[2][i] != 15)
            return false;
    }
    if (m.cell[0][2] + m.cell[1][1] + m.cell[2][0] != 15)
        return false;
    return m.cell[0][0] + m.cell[1][1] + m.cell[2][2] == 15;
}
