/* Replace the bodies. A (void) line keeps the compiler quiet until you use that parameter. */
#include "lo_shu.h"

#include <stdio.h>

bool is_magic_square(int grid[ROWS][COLS])
{
    (void)grid;
    return false;
}

void display_square_list(int grid[ROWS][COLS])
{
    (void)grid;
}

int main(void)
{
    return 0;
}
