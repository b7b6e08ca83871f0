#include "intake/gather.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { MOST_NAMES_SHOWN = 12, MOST_NOTES = 30 };

bool gather_is_litter(const char *name)
{
    return name[0] == '.' || text_equal(name, "__MACOSX");
}

const char *gather_kind(mode_t mode)
{
    if (S_ISLNK(mode))
        return "a symbolic link";
    if (S_ISDIR(mode))
        return "a folder";
    if (S_ISFIFO(mode))
        return "a named pipe";
    if (S_ISSOCK(mode))
        return "a socket";
    return S_ISREG(mode) ? "a file" : "a device";
}

const char *gather_some_names(struct arena *arena, const string_list *names)
{
    string_list shown = *names;
    if (shown.count <= MOST_NAMES_SHOWN)
        return strings_join(arena, &shown, ", ");
    shown.count = MOST_NAMES_SHOWN;
    return arena_printf(arena, "%s and %zu more", strings_join(arena, &shown, ", "),
                        names->count - shown.count);
}

/* File names are the student's, so every sentence is escaped. */
static const char *sentence(struct arena *arena, const char *format, va_list args)
{
    return text_visible_line(arena, bytes_of(arena_vprintf(arena, format, args)));
}

void gather_note(struct gathering *gathering, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    LIST_PUSH(gathering->arena, &gathering->submission->notes,
              sentence(gathering->arena, format, args));
    va_end(args);
}

void gather_refuse(struct gathering *gathering, const char *format, ...)
{
    struct submission *submission = gathering->submission;
    if (submission->refusal)
        return;
    va_list args;
    va_start(args, format);
    submission->refusal = sentence(gathering->arena, format, args);
    va_end(args);
    LIST_PUSH(gathering->arena, &submission->attention, submission->refusal);
}

static bool may_be_included(const char *name)
{
    static const char *const endings[] = {".c", ".h", ".inc", ".def"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(name, endings[i]))
            return true;
    return false;
}

/* Why a file cannot be read as source, or NULL. */
static const char *flaw_of(struct arena *arena, const struct stat *status)
{
    if (!S_ISREG(status->st_mode))
        return arena_printf(arena, "is %s, and only regular files are read",
                            gather_kind(status->st_mode));
    if (status->st_size > MOST_FILE_BYTES)
        return arena_printf(arena, "is larger than the limit of %s for one file",
                            text_size(arena, MOST_FILE_BYTES));
    return NULL;
}

static int take(struct gathering *gathering, const char *name, const char *path, size_t size,
                struct error *err)
{
    gathering->bytes += size;
    if (gathering->bytes > MOST_SUBMISSION_BYTES) {
        gather_refuse(gathering,
                      "The sources and headers together are larger than the limit of %s.",
                      text_size(gathering->arena, MOST_SUBMISSION_BYTES));
        return 0;
    }
    struct file file = {.name = name};
    if (file_read(gathering->arena, path, MOST_FILE_BYTES, O_NOFOLLOW, &file.content, err) < 0)
        return -1;
    LIST_PUSH(gathering->arena, &gathering->files, file);
    return 0;
}

int gather_file(struct gathering *gathering, const char *name, const char *path, struct error *err)
{
    bool wanted = strings_contain(&gathering->wanted->sources, name);
    if (!wanted && strings_contain(&gathering->wanted->supplied, name)) {
        gather_note(gathering, "The assignment's own %s was used, and not your copy.", name);
        return 0;
    }
    struct stat status;
    if (lstat(path, &status) < 0)
        return error_errno(err, "cannot read %s", path);
    const char *flaw = flaw_of(gathering->arena, &status);
    bool is_source = wanted || may_be_included(name);
    if (is_source && !flaw)
        return take(gathering, name, path, (size_t)status.st_size, err);
    if (wanted)
        gather_refuse(gathering, "%s %s.", name, flaw);
    else if ((is_source || !S_ISREG(status.st_mode)) &&
             gathering->submission->notes.count < MOST_NOTES)
        gather_note(gathering, "%s was left out: it %s.", name, flaw);
    else
        LIST_PUSH(gathering->arena, &gathering->unused, name);
    return 0;
}

/* The absence is the instructor's business too: the file may be there under another name. */
static void tell_of_absence(struct gathering *gathering, const string_list *absent,
                            const string_list *others)
{
    struct arena *arena = gathering->arena;
    struct submission *submission = gathering->submission;
    const char *names = gather_some_names(arena, absent);
    if (others->count)
        gather_note(gathering, "There is no %s. Found instead: %s.", names,
                    gather_some_names(arena, others));
    else if (submission->files.count)
        gather_note(gathering, "There is no %s.", names);
    else
        gather_note(gathering, "There is no %s: the submission is empty.", names);
    LIST_PUSH(arena, &submission->attention, submission->notes.items[submission->notes.count - 1]);
}

void gather_finish(struct gathering *gathering)
{
    struct arena *arena = gathering->arena;
    struct submission *submission = gathering->submission;
    const string_list *sources = &gathering->wanted->sources;
    if (submission->refusal)
        return;

    string_list absent = {0};
    for (size_t i = 0; i < sources->count; i++) {
        const struct file *file = files_find(&gathering->files, sources->items[i]);
        if (file)
            LIST_PUSH(arena, &submission->files, *file);
        else
            LIST_PUSH(arena, &absent, sources->items[i]);
    }
    string_list others = {0};
    for (size_t i = 0; i < gathering->files.count; i++) {
        const struct file *file = &gathering->files.items[i];
        if (!strings_contain(sources, file->name)) {
            LIST_PUSH(arena, &submission->files, *file);
            LIST_PUSH(arena, &others, file->name);
        }
    }

    if (absent.count) {
        strings_extend(arena, &others, &gathering->unused);
        tell_of_absence(gathering, &absent, &others);
        return;
    }
    if (others.count)
        gather_note(gathering, "Used only where your code includes them: %s.",
                    gather_some_names(arena, &others));
    if (gathering->unused.count)
        gather_note(gathering, "Not used: %s.", gather_some_names(arena, &gathering->unused));
}
