/* Who handed something in, and where it lies. Listing a class reads none of their files. */
#ifndef CGRADE_INTAKE_LISTING_H
#define CGRADE_INTAKE_LISTING_H

#include "base/files.h"

struct listed_submission {
    const char *id; /* as in struct submission */
    const char *path;
    bool renamed; /* the folder's name could not serve as the id */
};

struct listing {
    LIST(struct listed_submission) submissions; /* in the order of their ids */
    string_list warnings; /* sentences that name whatever else the input holds */
};

/* Lists a folder that holds a folder for each student. `out_folder` is no student's, should it lie
 * there. Finding nobody is an error. */
int listing_read(struct arena *arena, const char *folder, const char *out_folder,
                 struct listing *listing, struct error *err);

/* A name made fit to be an id: escaped where it is not printable UTF-8, and not too long. */
const char *listing_id_for(struct arena *arena, const char *name);

#endif
