#include <stdlib.h>

#include "lab.h"

/* The caller holds a node with no value, behind which the newest value comes first. */
struct Stack {
    int value;
    Stack *below;
};

Stack *stack_new(void)
{
    Stack *stack = calloc(1, sizeof *stack);
    if (!stack)
        abort();
    return stack;
}

void stack_push(Stack *stack, int value)
{
    Stack *top = stack_new();
    *top = (Stack){value, stack->below};
    stack->below = top;
}

bool stack_pop(Stack *stack, int *value)
{
    Stack *top = stack->below;
    if (!top)
        return false;
    *value = top->value;
    stack->below = top->below;
    free(top);
    return true;
}

void stack_free(Stack *stack)
{
    while (stack) {
        Stack *below = stack->below;
        free(stack);
        stack = below;
    }
}
