#include <criterion/criterion.h>

#include "arrays.h"

static bool is_even(int value)
{
    return value % 2 == 0;
}

static int append_digit(int so_far, int value)
{
    return 10 * so_far + value;
}

static int larger_first(int a, int b)
{
    return b - a;
}

static int by_tens(int a, int b)
{
    return a / 10 - b / 10;
}

static void assert_values(const int *values, const int *expected, size_t n)
{
    for (size_t i = 0; i < n; i++)
        cr_assert_eq(values[i], expected[i], "values[%zu] is %d, and should be %d", i, values[i],
                     expected[i]);
}

Test(keep_if, keeps_the_order)
{
    int values[] = {8, 3, 5, 2, 7, 4};
    cr_assert_eq(keep_if(values, 6, is_even), 3, "three of 8 3 5 2 7 4 are even");
    assert_values(values, (int[]){8, 2, 4}, 3);
}

Test(keep_if, may_keep_nothing)
{
    cr_assert_eq(keep_if((int[]){1, 3}, 2, is_even), 0, "neither 1 nor 3 is even");
}

Test(fold, works_from_the_left)
{
    int number = fold((int[]){2, 3, 4}, 3, 1, append_digit);
    cr_assert_eq(number, 1234, "appending the digits 2 3 4 to 1 gives 1234, not %d", number);
}

Test(fold, gives_start_for_no_values)
{
    cr_assert_eq(fold(NULL, 0, 7, append_digit), 7, "with no values, the result is start");
}

Test(sort_by, follows_compare)
{
    int values[] = {-1, 3, 40, 3, 9};
    sort_by(values, 0, larger_first);
    sort_by(values, 5, larger_first);
    assert_values(values, (int[]){40, 9, 3, 3, -1}, 5);
}

Test(sort_by, keeps_equal_values_in_order)
{
    int values[] = {25, 21, 17, 29, 12};
    sort_by(values, 5, by_tens);
    assert_values(values, (int[]){17, 12, 25, 21, 29}, 5);
}
