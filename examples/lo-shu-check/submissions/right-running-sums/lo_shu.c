/* Right: one pass that gathers every sum, and a space after each number. */
#include <stdio.h>

#include "lo_shu.h"

bool is_magic_square(int grid[ROWS][COLS])
{
    int seen[MAX + 1] = {0}, sums[ROWS + COLS + 2] = {0};
    for (int k = 0; k < ROWS * COLS; k++) {
        int r = k / COLS, c = k % COLS, value = grid[r][c];
        if (value < MIN || value > MAX || seen[value]++)
            return false;
        sums[r] += value;
        sums[ROWS + c] += value;
        sums[ROWS + COLS] += r == c ? value : 0;
        sums[ROWS + COLS + 1] += r + c == COLS - 1 ? value : 0;
    }
    for (int i = 1; i < ROWS + COLS + 2; i++)
        if (sums[i] != sums[0])
            return false;
    return true;
}

void display_square_list(int grid[ROWS][COLS])
{
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++)
            printf("%d ", grid[r][c]);
        printf("\n");
    }
}

int main(void)
{
    int square[ROWS][COLS] = {{4, 9, 2}, {3, 5, 7}, {8, 1, 6}};
    display_square_list(square);
    printf("This is %sa Lo Shu magic square.", is_magic_square(square) ? "" : "not ");
}
