/* Paths, whole files and folders. On failure each returns -1 with `err` and errno set. */
#ifndef CGRADE_BASE_FILES_H
#define CGRADE_BASE_FILES_H

#include <sys/types.h>

#include "base/error.h"
#include "base/text.h"

/* A file held in memory. */
struct file {
    const char *name;
    struct bytes content;
};

typedef LIST(struct file) file_list;

/* The file of that name, or NULL. */
const struct file *files_find(const file_list *files, const char *name);

/* Closes `*fd` unless it is negative, and sets it to -1. Keeps errno. */
void fd_release(int *fd);
#define SCOPED_FD __attribute__((cleanup(fd_release))) int

/* Closes that descriptor and every higher one. */
void fds_close_from(int first);

/* Writes everything, or returns -1 with errno set. */
int fd_write(int fd, struct bytes content);

const char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_base(const char *path);
const char *path_folder(struct arena *arena, const char *path);

/* Whether `path` is relative, and has no empty, "." or ".." part. */
bool path_stays_inside(const char *path);
bool path_is_folder(const char *path);
bool path_is_file(const char *path);

/* Reads a regular file; the content is followed by a NUL. More than `limit` bytes is EFBIG, and
 * any other kind of file EINVAL. `open_flags` is 0 or O_NOFOLLOW. */
int file_read(struct arena *arena, const char *path, size_t limit, int open_flags,
              struct bytes *content, struct error *err);

/* Creates or overwrites a file with exactly `mode`, never through a symbolic link. */
int file_write(const char *path, struct bytes content, mode_t mode, struct error *err);

/* Adds the names in a folder to `names`, sorted, without "." and "..". */
int folder_list(struct arena *arena, const char *path, string_list *names, struct error *err);

/* Creates a folder and its parents, where they are missing. */
int folder_make(const char *path, struct error *err);

/* Removes what a folder holds, or the folder too, and follows no link. A missing one is fine. */
int folder_empty(const char *path, struct error *err);
int folder_remove(const char *path, struct error *err);

#endif
