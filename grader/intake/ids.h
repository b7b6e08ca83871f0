/* Students' ids: printable UTF-8, fit for a folder's name, unique, and the same in every run. */
#ifndef CGRADE_INTAKE_IDS_H
#define CGRADE_INTAKE_IDS_H

#include "intake/listing.h"

/* "Ana_Quill_7315". Either part may be NULL. A long name is cut short to keep the key. */
const char *id_of_person(struct arena *arena, const char *name, const char *key);

/* Sorts by id. Where ids are equal, all but one get a tag. */
void ids_sort_and_separate(struct arena *arena, submission_list *submissions);

#endif
