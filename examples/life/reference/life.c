#include "life.h"

#include <string.h>

int neighbours(char board[][MOST], int rows, int cols, int r, int c)
{
    int count = 0;
    for (int i = r - 1; i <= r + 1; i++)
        for (int j = c - 1; j <= c + 1; j++)
            if (i >= 0 && i < rows && j >= 0 && j < cols && (i != r || j != c))
                count += board[i][j] == ALIVE;
    return count;
}

void step(char board[][MOST], int rows, int cols)
{
    char next[MOST][MOST];
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            int around = neighbours(board, rows, cols, r, c);
            next[r][c] = around == 3 || (around == 2 && board[r][c] == ALIVE) ? ALIVE : DEAD;
        }
    }
    for (int r = 0; r < rows; r++)
        memcpy(board[r], next[r], cols);
}
