/* Right: an array that doubles. */
#include <stdlib.h>

#include "lab.h"

struct Stack {
    int *items;
    size_t size, room;
};

Stack *stack_new(void)
{
    return calloc(1, sizeof(Stack));
}

void stack_push(Stack *stack, int value)
{
    if (stack->size == stack->room) {
        stack->room = 2 * stack->room + 1;
        int *larger = realloc(stack->items, stack->room * sizeof(int));
        if (!larger)
            exit(1);
        stack->items = larger;
    }
    stack->items[stack->size++] = value;
}

bool stack_pop(Stack *stack, int *value)
{
    bool any = stack->size > 0;
    *value = any ? stack->items[--stack->size] : -1;
    return any;
}

void stack_free(Stack *stack)
{
    free(stack->items);
    free(stack);
}
