/* The functions to hand in, in a file named arrays.c. */
#ifndef ARRAYS_H
#define ARRAYS_H

#include <stdbool.h>
#include <stddef.h>

/* Moves the wanted values to the front, in their order. Returns how many there are. */
size_t keep_if(int *values, size_t n, bool (*wanted)(int value));

/* Combines start with each value in turn, from the left. */
int fold(const int *values, size_t n, int start, int (*combine)(int so_far, int value));

/* compare is negative, zero or positive, like strcmp(). Equal values keep their order. */
void sort_by(int *values, size_t n, int (*compare)(int a, int b));

#endif
