/* Wrong: the sort swaps distant values, which reorders equal ones, and fold always reads values[0].
 */
#include "arrays.h"

size_t keep_if(int *values, size_t n, bool (*wanted)(int))
{
    size_t gone = 0;
    for (size_t i = 0; i < n; i++) {
        values[i - gone] = values[i];
        gone += !wanted(values[i]);
    }
    return n - gone;
}

int fold(const int *values, size_t n, int start, int (*combine)(int, int))
{
    int result = combine(start, values[0]);
    for (size_t i = 1; i < n; i++)
        result = combine(result, values[i]);
    return result;
}

void sort_by(int *values, size_t n, int (*compare)(int, int))
{
    for (size_t i = 0; i < n; i++)
        for (size_t j = i + 1; j < n; j++)
            if (compare(values[i], values[j]) > 0) {
                int t = values[i];
                values[i] = values[j];
                values[j] = t;
            }
}
