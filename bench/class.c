#include "class.h"

#include <stdint.h>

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

int class_write(const char *folder, int students, struct error *err)
{
    SCOPED_ARENA(arena);
    struct buffer list = {.arena = &arena};
    if (folder_remove(path_join(&arena, folder, "submissions"), err) < 0)
        return -1;
    for (int i = 0; i < students; i++) {
        const char *path = arena_printf(&arena, "%s/submissions/s%05d/magic_square.c", folder, i);
        if (write_student(&arena, path, i, err) < 0)
            return -1;
        buffer_printf(&list, "%s\n", path);
    }
    return file_write(path_join(&arena, folder, "sources.txt"), buffer_bytes(&list), 0644, err);
}

static bool has_full_marks(struct bytes row)
{
    bytes_cut(&row, bytes_of(","));
    struct bytes score = bytes_cut(&row, bytes_of(","));
    return bytes_equal(score, bytes_cut(&row, bytes_of(",")));
}

int class_check_marks(const char *folder, int students, struct error *err)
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
