/* Right: insertion by a loop over links. */
#include <stdlib.h>

#include "lab.h"

Tree *tree_insert(Tree *root, int key)
{
    Tree **link = &root;
    while (*link && (*link)->key != key)
        link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    if (!*link && (*link = malloc(sizeof(Tree))))
        **link = (Tree){key, NULL, NULL};
    return root;
}

static int larger(int a, int b)
{
    return a < b ? b : a;
}

int tree_height(const Tree *root)
{
    return root ? larger(tree_height(root->right), tree_height(root->left)) + 1 : 0;
}
