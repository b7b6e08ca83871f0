/* Wrong: it does not compile, which costs only the marks of this file. */
#include "lab.h"

int tree_height(const Tree *root)
{
    return root == 0 ? 0 : 1 + tree_height(root.left);
}
