/* Wrong: it never looks at which numbers the grid holds, and it displays columns as rows. */
#include <stdio.h>

#include "lo_shu.h"

bool is_magic_square(int g[ROWS][COLS])
{
    bool magic = g[0][0] + g[1][1] + g[2][2] == 15 && g[2][0] + g[1][1] + g[0][2] == 15;
    for (int i = 0; i < 3; i++)
        magic = magic && g[i][0] + g[i][1] + g[i][2] == 15 && g[0][i] + g[1][i] + g[2][i] == 15;
    return magic;
}

void display_square_list(int g[ROWS][COLS])
{
    for (int i = 0; i < 3; i++)
        printf("%d %d %d\n", g[0][i], g[1][i], g[2][i]);
}

int main(void)
{
    int g[ROWS][COLS] = {{4, 9, 2}, {3, 5, 7}, {8, 1, 6}};
    display_square_list(g);
    puts(is_magic_square(g) ? "This is a Lo Shu magic square."
                            : "This is not a Lo Shu magic square.");
}
