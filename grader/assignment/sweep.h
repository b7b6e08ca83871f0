/* A case whose calls are generated. */
#ifndef CGRADE_ASSIGNMENT_SWEEP_H
#define CGRADE_ASSIGNMENT_SWEEP_H

#include "assignment/call.h"

/* Fills the list with the calls of the group's first function, smallest first, and takes the
 * trial's sample. */
void sweep_read(struct loader *loader, struct call_list *list);

#endif
