/* Magic squares. magic_square.h says what each function must do.
 * Replace the bodies; a (void) line only keeps the compiler quiet until you use that parameter. */
#include "magic_square.h"

#include <stdlib.h>

Square flip(Square m, FlipDirection d)
{
    (void)d;
    return m;
}

Square rotate(Square m, RotateDirection d, int n)
{
    (void)d;
    (void)n;
    return m;
}

Square *generate(Square m, size_t *count)
{
    (void)m;
    *count = 0;
    return NULL;
}

bool before(Square m1, Square m2)
{
    (void)m1;
    (void)m2;
    return false;
}

SquarePair *decompose(Square m, size_t *count)
{
    (void)m;
    *count = 0;
    return NULL;
}

bool is_magic_square(Square m)
{
    (void)m;
    return false;
}
