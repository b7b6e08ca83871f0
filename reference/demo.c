/* Shows the functions at work on the Lo Shu square. `make demo` runs it. */
#include <stdio.h>
#include <stdlib.h>

#include "magic_square.h"

static void print_square(const char *prefix, Square m, const char *suffix)
{
    printf("%s[", prefix);
    for (int r = 0; r < ROWS; r++)
        printf("%s[%d, %d, %d]", r ? ", " : "", m.cell[r][0], m.cell[r][1], m.cell[r][2]);
    printf("]%s", suffix);
}

static int compare_squares(const void *left, const void *right)
{
    const Square *a = left, *b = right;
    return before(*b, *a) - before(*a, *b);
}

/* What generate() returns, in the order of before(). */
static Square *sort_all(Square m, size_t *count)
{
    Square *forms = generate(m, count);
    if (forms)
        qsort(forms, *count, sizeof *forms, compare_squares);
    return forms;
}

static void show_moves(Square m)
{
    static const char *const times[] = {"once", "twice", "thrice"};
    print_square("Given ", m, "\n");
    print_square("Flip horizontal ", flip(m, HORI), "\n");
    print_square("Flip vertical ", flip(m, VERT), "\n");
    for (int n = 1; n <= 3; n++) {
        printf("Rotate clockwise %s", times[n - 1]);
        print_square(" ", rotate(m, CLOCK, n), "\n");
        printf("Rotate counter-clockwise %s", times[n - 1]);
        print_square(" ", rotate(m, COUNTER, n), "\n");
    }
}

static void show_forms(const char *title, Square m, Square *(*list_forms)(Square, size_t *))
{
    size_t count;
    Square *forms = list_forms(m, &count);
    print_square(title, m, "\n");
    for (size_t i = 0; i < count; i++)
        print_square("", forms[i], "\n");
    free(forms);
}

static void show_pairs(Square sum)
{
    size_t count;
    SquarePair *pairs = decompose(sum, &count);
    printf("There are %zu answers\n", count);
    for (size_t i = 0; i < count; i++) {
        print_square("", sum, " = ");
        print_square("", pairs[i].first, " + ");
        print_square("", pairs[i].second, "\n");
    }
    free(pairs);
}

int main(void)
{
    const Square lo_shu = {{{6, 1, 8}, {7, 5, 3}, {2, 9, 4}}};
    const Square sum = {{{6, 16, 8}, {12, 10, 8}, {12, 4, 14}}};

    puts("Part a");
    show_moves(lo_shu);
    puts("==========\nPart b");
    show_forms("Equivalent magic squares to ", lo_shu, generate);
    puts("==========\nPart c");
    show_forms("Sorted magic squares to ", lo_shu, sort_all);
    puts("==========\nPart d");
    show_pairs(sum);
    return 0;
}
