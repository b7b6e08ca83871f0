/* What the reference does and no student would be held to, because the YAML does not ask for it.
 * Each returns a warning that is the same for all cases of the group; or NULL, where the YAML shows
 * that this is meant. */
#ifndef CGRADE_ASSIGNMENT_OVERSIGHT_H
#define CGRADE_ASSIGNMENT_OVERSIGHT_H

#include "assignment/assignment.h"

/* It changed what a parameter of the group's function points to. */
const char *oversight_of_change(struct arena *arena, const struct group *group, unsigned parameter);

/* It printed in a trial. */
const char *oversight_of_print(struct arena *arena, const struct group *group,
                               const struct trial *trial);

#endif
