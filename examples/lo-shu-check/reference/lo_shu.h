/* The functions to hand in, with a main, in a file named lo_shu.c. */
#ifndef LO_SHU_H
#define LO_SHU_H

#include <stdbool.h>

#define ROWS 3
#define COLS 3
#define MIN 1
#define MAX 9

/* Whether grid holds MIN to MAX once each, and its rows, columns and diagonals have one sum. */
bool is_magic_square(int grid[ROWS][COLS]);

/* Prints a row on each line, with one space between its numbers. */
void display_square_list(int grid[ROWS][COLS]);

#endif
