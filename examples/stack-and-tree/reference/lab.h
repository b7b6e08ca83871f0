#ifndef LAB_H
#define LAB_H

#include <stdbool.h>

/* stack.c */

typedef struct Stack Stack;

Stack *stack_new(void);
void stack_push(Stack *stack, int value);

/* Moves the newest value into *value. Returns false if the stack is empty. */
bool stack_pop(Stack *stack, int *value);

/* Frees the stack, which need not be empty. */
void stack_free(Stack *stack);

/* tree.c. An empty tree is NULL, and nodes are from malloc. */

typedef struct Tree {
    int key;
    struct Tree *left, *right;
} Tree;

/* Adds key, unless the tree has it. Returns the root. */
Tree *tree_insert(Tree *root, int key);

/* The number of nodes on the longest path down from the root. */
int tree_height(const Tree *root);

#endif
