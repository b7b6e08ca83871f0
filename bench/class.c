#include "class.h"

#include <stdint.h>
#include <string.h>

#include "base/files.h"

static const char *const styles[] = {
    "reference/magic_square.c",
    "submissions/right-lookup-tables/magic_square.c",
    "submissions/right-plain-loops/magic_square.c",
    "submissions/right-recursion-and-sorting/magic_square.c",
};

static int write_student(struct arena *arena, const char *path, int number, struct error *err)
{
    struct bytes style;
    if (file_read(arena, styles[(size_t)number % COUNT_OF(styles)], SIZE_MAX, 0, &style, err) < 0 ||
        folder_make(path_folder(arena, path), err) < 0)
        return -1;
    const char *source = arena_printf(arena, "int student_number(void)\n{\n    return %d;\n}\n\n%s",
                                      number, style.data);
    return file_write(path, bytes_of(source), 0644, err);
}

int class_write(const struct setup *setup, int students, struct error *err)
{
    SCOPED_ARENA(arena);
    const char *folder = arena_printf(&arena, "%s/%d", setup->folder, students);
    struct buffer list = {.arena = &arena};
    if (folder_remove(folder, err) < 0)
        return -1;
    for (int i = 0; i < students; i++) {
        const char *path = arena_printf(&arena, "%s/s%05d/magic_square.c", folder, i);
        if (write_student(&arena, path, i, err) < 0)
            return -1;
        buffer_printf(&list, "%s\n", path);
    }
    return file_write(arena_printf(&arena, "%s.txt", folder), buffer_bytes(&list), 0644, err);
}

static bool has_full_marks(struct bytes row)
{
    bytes_cut(&row, bytes_of(","));
    struct bytes score = bytes_cut(&row, bytes_of(","));
    return bytes_equal(score, bytes_cut(&row, bytes_of(",")));
}

static int marks_check(const char *folder, int students, struct error *err)
{
    SCOPED_ARENA(arena);
    const char *path = path_join(&arena, folder, "reports/grades.csv");
    struct bytes rows;
    if (file_read(&arena, path, SIZE_MAX, 0, &rows, err) < 0)
        return -1;
    int full = 0;
    while (rows.size)
        full += has_full_marks(bytes_cut(&rows, bytes_of("\n")));
    if (full != students)
        return error_grader(err, "%s gives full marks to %d of %d", path, full, students);
    return 0;
}

int class_grade_timed(const struct setup *setup, int students, const char *flags, struct cost *cost,
                      struct error *err)
{
    SCOPED_ARENA(arena);
    const char *command =
        arena_printf(&arena, "%s grade %s/%d --out %s/reports --jobs %s %s", setup->cgrade,
                     setup->folder, students, setup->folder, setup->cores, flags);
    return measure(command, cost, err) < 0 ? -1 : marks_check(setup->folder, students, err);
}

/* The files start each case on a line of its own, with the same indentation. */
static struct bytes without_sweeps(struct arena *arena, struct bytes yaml)
{
    static const char case_start[] = "\n  - ";
    struct buffer kept = {.arena = arena};
    while (yaml.size) {
        struct bytes part = bytes_cut(&yaml, bytes_of(case_start));
        if (kept.size && memmem(part.data, part.size, "sweep:", strlen("sweep:")))
            continue;
        buffer_add_text(&kept, kept.size ? case_start : "");
        buffer_add(&kept, part.data, part.size);
    }
    return buffer_bytes(&kept);
}

int listed_assignment_write(const struct setup *setup, struct error *err)
{
    static const char *const folders[] = {"reference", "cases"};
    SCOPED_ARENA(arena);
    const char *root = path_join(&arena, setup->folder, "listed");
    if (folder_remove(root, err) < 0)
        return -1;
    for (size_t f = 0; f < COUNT_OF(folders); f++) {
        string_list names = {0};
        if (folder_list(&arena, folders[f], &names, err) < 0 ||
            folder_make(path_join(&arena, root, folders[f]), err) < 0)
            return -1;
        for (size_t i = 0; i < names.count; i++) {
            const char *path = path_join(&arena, folders[f], names.items[i]);
            struct bytes text;
            if (file_read(&arena, path, SIZE_MAX, 0, &text, err) < 0 ||
                file_write(path_join(&arena, root, path), f ? without_sweeps(&arena, text) : text,
                           0644, err) < 0)
                return -1;
        }
    }
    return 0;
}
