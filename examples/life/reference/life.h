/* The functions to hand in, in a file named life.c. */
#ifndef LIFE_H
#define LIFE_H

#define MOST 20
#define ALIVE '#'
#define DEAD '.'

/* How many of the cells around board[r][c] are alive. */
int neighbours(char board[][MOST], int rows, int cols, int r, int c);

/* Replaces the board by its next generation. */
void step(char board[][MOST], int rows, int cols);

#endif
