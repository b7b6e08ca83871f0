/* Replace the bodies. A (void) line keeps the compiler quiet until you use those parameters. */
#include "arrays.h"

size_t keep_if(int *values, size_t n, bool (*wanted)(int value))
{
    (void)values, (void)wanted;
    return n;
}

int fold(const int *values, size_t n, int start, int (*combine)(int so_far, int value))
{
    (void)values, (void)n, (void)start, (void)combine;
    return 0;
}

void sort_by(int *values, size_t n, int (*compare)(int a, int b))
{
    (void)values, (void)n, (void)compare;
}
