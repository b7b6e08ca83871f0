/* Wrong: neighbours counts the cell itself. step is right, and so keeps its marks. */
#include <string.h>

#include "life.h"

int neighbours(char board[][MOST], int rows, int cols, int r, int c)
{
    int n = 0;
    for (int y = r ? r - 1 : 0; y < rows && y < r + 2; y++)
        for (int x = c ? c - 1 : 0; x < cols && x < c + 2; x++)
            n += board[y][x] == ALIVE;
    return n;
}

void step(char board[][MOST], int rows, int cols)
{
    char old[MOST][MOST];
    memcpy(old, board, rows * sizeof old[0]);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < cols; x++) {
            int n = neighbours(old, rows, cols, y, x);
            if (n == 3)
                board[y][x] = ALIVE;
            else if (n != 2)
                board[y][x] = DEAD;
        }
}
