/* From the entries of one input to a submission for each student. */
#ifndef CGRADE_INTAKE_STUDENTS_H
#define CGRADE_INTAKE_STUDENTS_H

#include "intake/input.h"

/* Each has the items of its latest attempt, ready to be read. They are in the order of their ids.
 */
int students_find(struct input *input, submission_list *students, struct error *err);

#endif
