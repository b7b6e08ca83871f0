/* A YAML scalar as a number, a character, a truth value or an enumerator. */
#ifndef CGRADE_ASSIGNMENT_SCALAR_H
#define CGRADE_ASSIGNMENT_SCALAR_H

#include "assignment/node.h"

struct value scalar_read(struct loader *loader, const struct node *node, const struct type *type);

#endif
