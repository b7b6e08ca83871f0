#include "arrays.h"

size_t keep_if(int *values, size_t n, bool (*wanted)(int value))
{
    size_t kept = 0;
    for (size_t i = 0; i < n; i++)
        if (wanted(values[i]))
            values[kept++] = values[i];
    return kept;
}

int fold(const int *values, size_t n, int start, int (*combine)(int so_far, int value))
{
    for (size_t i = 0; i < n; i++)
        start = combine(start, values[i]);
    return start;
}

/* An insertion sort, which never moves a value past an equal one. */
void sort_by(int *values, size_t n, int (*compare)(int a, int b))
{
    for (size_t i = 1; i < n; i++) {
        int value = values[i];
        size_t place = i;
        for (; place > 0 && compare(values[place - 1], value) > 0; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}
