/* Right: pointers, recursion and a bubble sort. */
#include "arrays.h"

size_t keep_if(int *values, size_t n, bool (*wanted)(int value))
{
    int *to = values;
    for (const int *from = values; n--; from++)
        if (wanted(*from))
            *to++ = *from;
    return (size_t)(to - values);
}

int fold(const int *values, size_t n, int start, int (*combine)(int so_far, int value))
{
    return n ? fold(values + 1, n - 1, combine(start, *values), combine) : start;
}

void sort_by(int *values, size_t n, int (*compare)(int a, int b))
{
    for (; n > 1; n--) {
        for (int *at = values; at + 1 < values + n; at++) {
            int left = at[0];
            if (compare(left, at[1]) > 0) {
                at[0] = at[1];
                at[1] = left;
            }
        }
    }
}
