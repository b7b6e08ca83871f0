#include "base/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const struct file *files_find(const file_list *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (text_equal(files->items[i].name, name))
            return &files->items[i];
    return NULL;
}

void fd_release(int *fd)
{
    int code = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = code;
}

void fds_close_from(int first)
{
    enum { CALL_CLOSE_RANGE = 436 }; /* older C libraries have no name for it */
    if (syscall(CALL_CLOSE_RANGE, first, ~0U, 0) < 0)
        for (long fd = sysconf(_SC_OPEN_MAX); fd >= first; fd--)
            close((int)fd);
}

int fd_write(int fd, struct bytes content)
{
    for (size_t done = 0; done < content.size;) {
        ssize_t written = write(fd, content.data + done, content.size - done);
        if (written < 0 && errno != EINTR)
            return -1;
        done += written < 0 ? 0 : (size_t)written;
    }
    return 0;
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    if (text_equal(folder, "."))
        return arena_strdup(arena, name);
    return arena_printf(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_copy(arena, path, (size_t)(slash - path));
}

bool path_stays_inside(const char *path)
{
    if (!*path || text_ends_with(path, "/"))
        return false;
    for (struct bytes rest = bytes_of(path); rest.size;) {
        struct bytes part = bytes_cut(&rest, bytes_of("/"));
        if (!part.size || bytes_equal(part, bytes_of(".")) || bytes_equal(part, bytes_of("..")))
            return false;
    }
    return true;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

int file_read(struct arena *arena, const char *path, size_t limit, int open_flags,
              struct bytes *content, struct error *err)
{
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    SCOPED_FD fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | open_flags);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return error_errno(err, "cannot read %s", path);
    if (!S_ISREG(status.st_mode) || (size_t)status.st_size > limit) {
        if (S_ISREG(status.st_mode))
            error_set(err, ERROR_INPUT, 0, "%s is larger than the limit of %s", path,
                      text_size(arena, limit));
        else
            error_set(err, ERROR_INPUT, 0, "%s is not a regular file", path);
        errno = S_ISREG(status.st_mode) ? EFBIG : EINVAL;
        return -1;
    }
    char *data = arena_alloc(arena, (size_t)status.st_size + 1);
    size_t size = 0;
    while (size < (size_t)status.st_size) {
        ssize_t got = read(fd, data + size, (size_t)status.st_size - size);
        if (got < 0 && errno != EINTR)
            return error_errno(err, "cannot read %s", path);
        if (got == 0)
            break;
        size += got < 0 ? 0 : (size_t)got;
    }
    *content = (struct bytes){data, size};
    return 0;
}

int file_write(const char *path, struct bytes content, mode_t mode, struct error *err)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
    if (fd < 0 || fchmod(fd, mode) < 0 || fd_write(fd, content) < 0) {
        fd_release(&fd);
        return error_errno(err, "cannot write %s", path);
    }
    return close(fd) < 0 ? error_errno(err, "cannot write %s", path) : 0;
}

int folder_list(struct arena *arena, const char *path, string_list *names, struct error *err)
{
    DIR *folder = opendir(path);
    if (!folder)
        return error_errno(err, "cannot open the folder %s", path);
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            break;
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            LIST_PUSH(arena, names, arena_strdup(arena, entry->d_name));
    }
    int code = errno;
    closedir(folder);
    strings_sort(names);
    errno = code;
    return code ? error_errno(err, "cannot read the folder %s", path) : 0;
}

int folder_make(const char *path, struct error *err)
{
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path)))
        return 0;
    if (errno == ENOENT && strchr(path, '/')) {
        SCOPED_ARENA(arena);
        if (folder_make(path_folder(&arena, path), err) < 0)
            return -1;
        if (mkdir(path, 0777) == 0 || errno == EEXIST)
            return 0;
    }
    return error_errno(err, "cannot create the folder %s", path);
}

int folder_empty(const char *path, struct error *err)
{
    SCOPED_ARENA(arena);
    string_list names = {0};
    if (folder_list(&arena, path, &names, err) < 0)
        return errno == ENOENT ? 0 : -1;
    for (size_t i = 0; i < names.count; i++)
        if (folder_remove(path_join(&arena, path, names.items[i]), err) < 0)
            return -1;
    return 0;
}

int folder_remove(const char *path, struct error *err)
{
    if (unlink(path) == 0 || errno == ENOENT)
        return 0;
    if (errno != EISDIR)
        return error_errno(err, "cannot remove %s", path);
    if (folder_empty(path, err) < 0)
        return -1;
    return rmdir(path) < 0 && errno != ENOENT ? error_errno(err, "cannot remove %s", path) : 0;
}
