/* Settles what each pointer means, from C's habits and from what the YAML adds. */
#ifndef CGRADE_ASSIGNMENT_SHAPES_H
#define CGRADE_ASSIGNMENT_SHAPES_H

#include "assignment/node.h"

/* Gives every pointer that the functions reach its usual meaning, then applies `opaque:` and
 * `members:` of the assignment and of the group. */
void shapes_settle(struct loader *loader, const struct node *group,
                   const signature_list *signatures);

/* Applies the `length`, `capacity` and `text` of `node` to a member of `scope`. */
void shape_describe(struct loader *loader, const struct node *node, const struct type *scope,
                    struct member *member);

/* The names of a struct's members. */
string_list member_names(struct arena *arena, const struct type *type);

#endif
