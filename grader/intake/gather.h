/* Turns the files that a student handed in, wherever they came from, into a submission: which of
 * them are used, within which limits, and what is said about the rest. */
#ifndef CGRADE_INTAKE_GATHER_H
#define CGRADE_INTAKE_GATHER_H

#include "intake/submission.h"

enum {
    MOST_FILE_BYTES = 4 << 20,        /* of one source or header */
    MOST_SUBMISSION_BYTES = 16 << 20, /* of them all */
    MOST_ENTRIES = 10000,             /* files and folders of any kind */
    MOST_DEPTH = 12,                  /* folders inside folders */
};

/* Start one with the first three fields set. */
struct gathering {
    struct arena *arena;
    const struct wanted_files *wanted;
    struct submission *submission; /* with its id */
    file_list files;
    string_list unused;
    size_t bytes;
};

/* Takes the file at `path` under `name`, or notes why not, or refuses the submission. It is never
 * read through a link. Returns -1 only when reading failed, which is no fault of the student. */
int gather_file(struct gathering *gathering, const char *name, const char *path, struct error *err);

/* A sentence for the student; the instructor sees a refusal too. The first refusal stands. */
PRINTF_LIKE(2) void gather_note(struct gathering *gathering, const char *format, ...);
PRINTF_LIKE(2) void gather_refuse(struct gathering *gathering, const char *format, ...);

/* Fills in the submission's files, and says what is absent or unused. */
void gather_finish(struct gathering *gathering);

/* Whether a name is a tool's and not a person's: .git, .DS_Store, __MACOSX. */
bool gather_is_litter(const char *name);

/* "a symbolic link", "a named pipe" and so on. */
const char *gather_kind(mode_t mode);

/* The first few names, and how many more there are. */
const char *gather_some_names(struct arena *arena, const string_list *names);

#endif
