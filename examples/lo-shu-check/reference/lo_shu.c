#include "lo_shu.h"

#include <stdio.h>

static int times_in(int grid[ROWS][COLS], int value)
{
    int times = 0;
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            times += grid[r][c] == value;
    return times;
}

bool is_magic_square(int grid[ROWS][COLS])
{
    /* The values come first, so that no sum below can overflow. */
    for (int value = MIN; value <= MAX; value++)
        if (times_in(grid, value) != 1)
            return false;

    int sum = grid[0][0] + grid[1][1] + grid[2][2];
    for (int i = 0; i < ROWS; i++)
        if (grid[i][0] + grid[i][1] + grid[i][2] != sum ||
            grid[0][i] + grid[1][i] + grid[2][i] != sum)
            return false;
    return grid[0][2] + grid[1][1] + grid[2][0] == sum;
}

void display_square_list(int grid[ROWS][COLS])
{
    for (int r = 0; r < ROWS; r++)
        printf("%d %d %d\n", grid[r][0], grid[r][1], grid[r][2]);
}

int main(void)
{
    int grid[ROWS][COLS] = {{4, 9, 2}, {3, 5, 7}, {8, 1, 6}};
    display_square_list(grid);
    if (is_magic_square(grid))
        puts("This is a Lo Shu magic square.");
    else
        puts("This is not a Lo Shu magic square.");
    return 0;
}
