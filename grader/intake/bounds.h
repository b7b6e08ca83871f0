/* How much of one submission is read. docs/intake.md states these. */
#ifndef CGRADE_INTAKE_BOUNDS_H
#define CGRADE_INTAKE_BOUNDS_H

enum {
    MOST_SOURCE_BYTES = 4 << 20,      /* of one source or header */
    MOST_ARCHIVE_BYTES = 64 << 20,    /* of one archive inside another */
    MOST_SUBMISSION_BYTES = 16 << 20, /* of the sources and headers that are compiled */
    MOST_UNPACKED_BYTES = 128 << 20,  /* of all that is taken out of archives */
    MOST_ENTRIES = 10000,             /* files and folders of any kind */
    MOST_DEPTH = 12,                  /* folders inside folders */
    MOST_NESTING = 3,                 /* archives inside archives */
    MOST_ARCHIVES = 16,
};

#endif
