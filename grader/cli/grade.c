#include <signal.h>

#include "cli/course_flags.h"
#include "cli/session_flags.h"
#include "cli/terminal.h"
#include "pipeline/class.h"

enum { MOST_JOBS = 1024 };

static const struct flag out_flag = {
    .name = "--out",
    .value_name = "DIR",
    .help = "where the reports go",
    .fallback = "reports",
};
static const struct flag jobs_flag = {
    .name = "--jobs",
    .value_name = "N",
    .help = "submissions graded at once (default: every core)",
};

static int grade(struct arena *arena, const struct arguments *arguments, struct error *err)
{
    const char *input = arguments->operands.count ? arguments->operands.items[0] : "submissions";
    struct progress progress = {0};
    struct class_options options = {
        .out_folder = arguments_value(arguments, &out_flag),
        .jobs = class_default_jobs(),
        .progress = progress_show,
        .progress_context = &progress,
    };
    struct listing listing;
    if (arguments_count(arguments, &jobs_flag, MOST_JOBS, &options.jobs, err) < 0 ||
        course_options_read(arena, arguments, &options, err) < 0 ||
        listing_read(arena, input, options.out_folder, &listing, err) < 0)
        return -1;

    const char *const private_paths[] = {input, options.out_folder, options.course.folder,
                                         options.course.roster, NULL};
    struct session_options session_options = session_options_from(arguments);
    session_options.private_paths = private_paths;
    struct session *session = session_open_aloud(&session_options, err);
    if (!session)
        return -1;
    terminal_say_all(&listing.warnings);

    struct class_outcome outcome;
    int status = class_grade(arena, session, &listing, &options, &outcome, err);
    progress_clear(&progress);
    session_close(session);
    if (outcome.interruption) {
        /* Dying of the signal lets a shell or make know that it should stop too. */
        terminal_say(err->message);
        raise(outcome.interruption);
    }
    return status < 0 ? -1 : class_outcome_print(arena, &outcome, err);
}

const struct command grade_command = {
    .name = "grade",
    .summary = "grade a class, and write its marks and reports",
    .operands = "[SUBMISSIONS]",
    .most_operands = 1,
    .flags = (const struct flag *const[]){&assignment_flag, &out_flag, &jobs_flag,
                                          &no_memcheck_flag, &no_cache_flag, &allow_unconfined_flag,
                                          &sandbox_off_flag, COURSE_FLAGS, NULL},
    .description =
        "Grades SUBMISSIONS (default: submissions), which holds a folder for each\n"
        "student. Writes grades.csv, and each student's report under students/.\n"
        "Exits 0 whatever the scores, 2 for a mistake in the command or the assignment,\n"
        "and 3 when the grader failed.",
    .examples = "cgrade grade\n"
                "cgrade grade ~/week3/handed-in --assignment ~/week3 --out ~/week3/reports\n"
                "cgrade grade --no-memcheck --jobs 2",
    .run = grade,
};
