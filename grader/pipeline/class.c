/* Each child reads, grades and writes one student at a time, and sends back only a row. */
#include "pipeline/class.h"

#include "intake/read.h"
#include "pipeline/class_pool.h"
#include "report/publish.h"

struct class_run {
    struct arena *arena;
    struct session *session;
    const struct listing *listing;
    const struct class_options *options;
    struct report_folder *folder;
    struct class_outcome *outcome;
    const char **failures; /* for each submission, why it has no row yet */
    size_t settled;
    struct worker *worker; /* in a child */
};

/* Going on would only turn every other mark into an error. */
static bool nothing_can_be_saved(int code)
{
    return code == ENOSPC || code == EDQUOT || code == EROFS || code == EFBIG;
}

static json_t *read_and_grade(struct class_run *run, unsigned number, size_t index,
                              struct error *err)
{
    SCOPED_ARENA(arena);
    struct submission submission;
    if (submission_read_listed(&arena, &run->listing->submissions.items[index],
                               session_wanted_files(run->session), &submission, err) < 0)
        return NULL;
    if (!run->worker)
        run->worker = worker_open(run->session, number, err);
    return run->worker ? worker_grade(run->worker, &submission) : NULL;
}

static enum task_outcome run_task(void *context, unsigned number, size_t index,
                                  struct buffer *reply)
{
    struct class_run *run = context;
    struct error err;
    json_auto_t *result = read_and_grade(run, number, index, &err);
    if (result && run->options->reveal)
        json_object_set_new(result, "revealed", json_true());
    if (result && publish_student(run->folder, result, &err) == 0) {
        buffer_add_text(reply, class_row_text(reply->arena, result));
        return TASK_DONE;
    }
    bool fatal = result && nothing_can_be_saved(errno);
    buffer_add_text(reply, err.message);
    return fatal ? TASK_FATAL : TASK_FAILED;
}

static void leave(void *context)
{
    struct class_run *run = context;
    if (run->worker)
        worker_close(run->worker);
}

static void show_progress(const struct class_run *run)
{
    if (run->options->progress)
        run->options->progress(run->options->progress_context, run->settled,
                               run->listing->submissions.count);
}

static void settle(void *context, size_t index, bool done, const char *reply)
{
    struct class_run *run = context;
    if (done)
        run->outcome->results.rows.items[index] = arena_strdup(run->arena, reply);
    else
        run->failures[index] = text_visible(run->arena, bytes_of(reply));
    run->settled++;
    show_progress(run);
}

/* This waits until the children have gone, when descriptors are no longer scarce. */
static int publish_failure(struct class_run *run, size_t index, struct error *err)
{
    const char *id = run->listing->submissions.items[index].id;
    json_auto_t *result = session_error_result(run->session, id, run->failures[index]);
    if (publish_student(run->folder, result, err) < 0) {
        if (nothing_can_be_saved(errno))
            return -1;
        LIST_PUSH(
            run->arena, &run->outcome->warnings,
            arena_printf(run->arena, "the reports of %s are not up to date: %s", id, err->message));
    }
    run->outcome->results.rows.items[index] = class_row_text(run->arena, result);
    return 0;
}

static int grade_all(struct class_run *run, struct error *err)
{
    struct class_outcome *outcome = run->outcome;
    struct pool_work work = {
        .task_count = run->listing->submissions.count,
        .jobs = run->options->jobs,
        .context = run,
        .run = run_task,
        .leave = leave,
        .settle = settle,
    };
    show_progress(run);
    if (pool_run(&work, &outcome->interruption, err) < 0)
        return -1;
    for (size_t i = 0; i < work.task_count; i++) {
        if (run->failures[i] && publish_failure(run, i, err) < 0)
            return -1;
        json_auto_t *row = class_row(&outcome->results, i);
        outcome->error_count += text_equal(result_text(row, "status"), "error");
    }
    return 0;
}

static bool is_listed(const struct listing *listing, const char *id)
{
    for (size_t i = 0; i < listing->submissions.count; i++)
        if (text_equal(listing->submissions.items[i].id, id))
            return true;
    return false;
}

static int sweep(struct class_run *run, struct error *err)
{
    struct arena *arena = run->arena;
    struct stale_files stale = {0};
    if (report_folder_sweep(arena, run->folder, &stale, err) < 0)
        return -1;
    string_list gone = {0};
    for (size_t i = 0; i < stale.removed.count; i++) {
        const char *id = publish_student_of(arena, stale.removed.items[i]);
        if (id)
            LIST_PUSH(arena, &gone, id);
    }
    strings_sort(&gone);
    for (size_t i = 0; i < gone.count; i++) {
        const char *id = gone.items[i];
        if ((i == 0 || !text_equal(id, gone.items[i - 1])) && !is_listed(run->listing, id))
            LIST_PUSH(arena, &run->outcome->warnings,
                      arena_printf(
                          arena,
                          "%s is no longer among the submissions; their reports were removed", id));
    }
    for (size_t i = 0; i < stale.kept.count; i++)
        LIST_PUSH(arena, &run->outcome->warnings,
                  arena_printf(arena, "%s is stale, but was kept because someone has changed it",
                               path_join(arena, run->options->out_folder, stale.kept.items[i])));
    return 0;
}

static struct report_folder *open_reports(const struct listing *listing, const char *path,
                                          struct error *err)
{
    SCOPED_ARENA(arena);
    string_list ids = {0};
    for (size_t i = 0; i < listing->submissions.count; i++)
        LIST_PUSH(&arena, &ids, listing->submissions.items[i].id);
    string_list planned = publish_plan(&arena, &ids);
    return report_folder_open(path, &planned, err);
}

int class_grade(struct arena *arena, struct session *session, const struct listing *listing,
                const struct class_options *options, struct class_outcome *outcome,
                struct error *err)
{
    size_t count = listing->submissions.count;
    *outcome = (struct class_outcome){
        .results = {options->out_folder, {ARENA_NEW(arena, const char *, count), count, count}},
    };
    struct class_run run = {
        .arena = arena,
        .session = session,
        .listing = listing,
        .options = options,
        .folder = open_reports(listing, options->out_folder, err),
        .outcome = outcome,
        .failures = ARENA_NEW(arena, const char *, count),
    };
    if (!run.folder)
        return -1;
    int status = 0;
    if (grade_all(&run, err) < 0 || publish_class(run.folder, &outcome->results, err) < 0)
        status = error_grader(err,
                              "%s\nThe run is not complete, and %s was left as it was. No file is "
                              "half written; grade again to finish.",
                              err->message, path_join(arena, options->out_folder, "grades.csv"));
    else
        status = sweep(&run, err);
    report_folder_close(run.folder);
    return status;
}
