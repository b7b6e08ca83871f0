/* Who handed something in, and where it lies. Listing a class reads none of their files. */
#ifndef CGRADE_INTAKE_LISTING_H
#define CGRADE_INTAKE_LISTING_H

#include "base/files.h"

struct listed_submission {
    const char *id; /* as in struct submission */
    const char *path;
    bool renamed; /* the folder's name could not serve as the id */

    /* What the course site says of it. */
    const char *site; /* "canvas", "moodle", "blackboard", "brightspace", "gradescope" or NULL */
    const char *name; /* the student's or the team's, or NULL */
    string_list keys; /* the site's ids, usernames and addresses for its student or students */
    const char *handed_in; /* 2026-03-05T09:05:41, then Z or +01:00 if the zone is known; or NULL */
    bool marked_late;

    /* The name under which the site takes feedback back, or NULL. For Moodle it is the student's
     * folder, "Ana Quill_7315_assignsubmission_file"; for Canvas, the whole name of a file. */
    const char *site_entry;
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
