#include <stdlib.h>

#include "lab.h"

Tree *tree_insert(Tree *root, int key)
{
    if (!root) {
        root = calloc(1, sizeof *root);
        if (!root)
            abort();
        root->key = key;
    } else if (key < root->key) {
        root->left = tree_insert(root->left, key);
    } else if (key > root->key) {
        root->right = tree_insert(root->right, key);
    }
    return root;
}

int tree_height(const Tree *root)
{
    if (!root)
        return 0;
    int left = tree_height(root->left), right = tree_height(root->right);
    return 1 + (left > right ? left : right);
}
