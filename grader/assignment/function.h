/* A function's frame, from its signature and its `params:` and `result:`. */
#ifndef CGRADE_ASSIGNMENT_FUNCTION_H
#define CGRADE_ASSIGNMENT_FUNCTION_H

#include "assignment/node.h"

/* The reference's external function that `name` names; or NULL, and a mistake. */
const struct signature *function_look_up(struct loader *loader, const signature_list *signatures,
                                         const struct node *name);

/* The place in `group` of the function that `name` names, which is added at its first use; or -1.
 */
int function_use(struct loader *loader, struct group *group, const signature_list *signatures,
                 const struct node *name);

/* The mapping with a function's `params` and `result`, or NULL. */
const struct node *function_node(const struct group *group, const char *name);

#endif
