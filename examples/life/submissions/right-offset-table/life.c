/* Right: a table of offsets, and all counts taken before any cell changes. */
#include "life.h"

int neighbours(char board[][MOST], int rows, int cols, int r, int c)
{
    static const int down[] = {-1, -1, -1, 0, 0, 1, 1, 1}, across[] = {-1, 0, 1, -1, 1, -1, 0, 1};
    int alive = 0;
    for (int k = 0; k < 8; k++) {
        unsigned y = r + down[k], x = c + across[k];
        alive += y < (unsigned)rows && x < (unsigned)cols && board[y][x] == ALIVE;
    }
    return alive;
}

void step(char board[][MOST], int rows, int cols)
{
    int counts[MOST * MOST];
    for (int k = 0; k < rows * cols; k++)
        counts[k] = neighbours(board, rows, cols, k / cols, k % cols);
    for (int k = 0; k < rows * cols; k++)
        if (counts[k] != 2)
            board[k / cols][k % cols] = counts[k] == 3 ? ALIVE : DEAD;
}
