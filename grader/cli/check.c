#include <stdint.h>

#include "cli/session_flags.h"
#include "cli/terminal.h"
#include "intake/read.h"
#include "report/writers.h"

enum { EXIT_MARKS_LOST = 1 };

static json_t *grade_named(struct arena *arena, struct session *session, const string_list *paths,
                           struct error *err)
{
    struct submission submission;
    if (submission_read_named(arena, paths, session_wanted_files(session), &submission, err) < 0)
        return NULL;
    struct worker *worker = worker_open(session, 0, err);
    if (!worker)
        return NULL;
    json_t *result = worker_grade(worker, &submission);
    worker_close(worker);
    return result;
}

static int check(struct arena *arena, const struct arguments *arguments, struct error *err)
{
    /* The code is the user's own, so a machine with no sandbox is only worth a warning. */
    struct session_options options = session_options_from(arguments);
    options.grades_here = true;
    options.allow_unconfined = true;
    struct session *session = session_open_aloud(&options, err);
    if (!session)
        return -1;
    json_auto_t *result = grade_named(arena, session, &arguments->operands, err);
    session_close(session);
    if (!result)
        return -1;

    json_auto_t *view = result_for_student(result);
    struct page page = terminal_page(arena);
    report_draw_student(&page, view);
    if (terminal_print(buffer_text(page.out), err) < 0)
        return -1;
    if (!result_is_graded(result))
        return ERROR_GRADER;
    return result_has_full_marks(result) ? 0 : EXIT_MARKS_LOST;
}

const struct command check_command = {
    .name = "check",
    .summary = "show one student's report",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .flags = (const struct flag *const[]){&assignment_flag, &no_memcheck_flag, &no_cache_flag,
                                          &allow_unconfined_flag, &sandbox_off_flag, NULL},
    .description =
        "Grades your files, or one folder, and shows the report. It writes no file.\n"
        "Exits 0 for full marks, 1 when marks were lost, 2 for a mistake in the command\n"
        "or the assignment, and 3 when the grader failed.",
    .examples = "cgrade check solution.c\n"
                "cgrade check list.c list.h --assignment ~/week3\n"
                "cgrade check submissions/ada",
    .run = check,
};
