/* Wrong: every stack keeps its values in the same array, of a fixed size. */
#include <stdlib.h>

#include "lab.h"

int values[100];

struct Stack {
    int top;
};

Stack *stack_new(void)
{
    return calloc(1, sizeof(Stack));
}

void stack_push(Stack *s, int value)
{
    values[s->top++] = value;
}

bool stack_pop(Stack *s, int *value)
{
    if (s->top == 0)
        return false;
    *value = values[--s->top];
    return true;
}

void stack_free(Stack *s)
{
    free(s);
}
