/* Replace the bodies. A (void) line keeps the compiler quiet until you use those parameters. */
#include "life.h"

int neighbours(char board[][MOST], int rows, int cols, int r, int c)
{
    (void)board, (void)rows, (void)cols, (void)r, (void)c;
    return 0;
}

void step(char board[][MOST], int rows, int cols)
{
    (void)board, (void)rows, (void)cols;
}
