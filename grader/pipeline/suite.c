/* An instructor's Criterion file, made into an object that is linked with each student's code. */
#include <string.h>

#include "assignment/node.h"
#include "base/embed.h"
#include "pipeline/state.h"

EMBED(suite_main_source, "grader/compile/carried/suite_main.c")

/* A suite from another project names headers by that project's folders: "../src/list.h". */
static struct bytes includes_flatten(struct arena *arena, struct bytes text,
                                     const file_list *headers)
{
    struct buffer out = {.arena = arena};
    while (text.size) {
        struct bytes line = bytes_cut(&text, bytes_of("\n"));
        struct bytes rest = line;
        struct bytes before = bytes_cut(&rest, bytes_of("\""));
        struct bytes path = bytes_cut(&rest, bytes_of("\""));
        const char *name = path_base(arena_copy(arena, path.data, path.size));
        if (memmem(before.data, before.size, "include", strlen("include")) &&
            files_find(headers, name))
            buffer_printf(&out, "#include \"%s\"", name);
        else
            buffer_add(&out, line.data, line.size);
        buffer_add_text(&out, "\n");
    }
    return buffer_bytes(&out);
}

int suite_read(struct session *session, struct group *group, struct error *err)
{
    struct arena *arena = &session->arena;
    const struct assignment *assignment = &session->assignment;
    struct loader loader = {arena, err, assignment, false};
    const struct node *node = node_get(group->node, "suite");
    const char *folder = path_folder(arena, group->subject);
    struct file suite = {path_base(group->subject), node_file(&loader, node, group->subject)};
    string_list names = {0};
    if (loader.failed ||
        folder_list(arena, path_join(arena, path_join(arena, assignment->folder, "cases"), folder),
                    &names, err) < 0)
        return -1;
    /* Headers only: a suite that included the reference's source would pass every student. */
    for (size_t i = 0; i < assignment->reference.count; i++)
        if (text_ends_with(assignment->reference.items[i].name, ".h"))
            LIST_PUSH(arena, &group->suite, assignment->reference.items[i]);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".h") && !files_find(&group->suite, names.items[i]))
            LIST_PUSH(
                arena, &group->suite,
                (struct file){names.items[i],
                              node_file(&loader, node, path_join(arena, folder, names.items[i]))});
    suite.content = includes_flatten(arena, suite.content, &group->suite);
    LIST_PUSH(arena, &group->suite, suite);
    return loader.failed ? -1 : 0;
}

static int suite_compile(struct session *session, struct worker *worker, const struct group *group,
                         file_list *objects, struct error *err)
{
    struct arena *arena = &session->arena;
    file_list adapter = {0};
    diagnostic_list said = {0};
    LIST_PUSH(arena, &adapter, (struct file){"cgrade-suite-main.c", suite_main_source()});
    if (compile_generated(arena, &worker->workshop, &adapter, objects, err) < 0)
        return strstr(err->message, "criterion/criterion.h")
                   ? error_grader(err,
                                  "the group %s needs Criterion, which is not installed (on Debian "
                                  "and Ubuntu: "
                                  "apt-get install libcriterion-dev)",
                                  group->name)
                   : -1;
    if (compile_trusted(arena, &worker->workshop, &group->suite, objects, &said, err) < 0)
        return -1;
    const struct diagnostic *error = diagnostics_first_error(&said);
    return error ? error_input(err,
                               "the suite %s does not compile (it can include the assignment's "
                               "headers, and no .c file): %s",
                               group->subject, diagnostic_text(arena, error))
                 : 0;
}

int suite_build(struct session *session, struct worker *worker, size_t index, struct error *err)
{
    struct arena *arena = &session->arena;
    const struct group *group = &session->assignment.groups.items[index];
    struct extras *extras = &session->plans[index].extras;
    file_list objects = {0};
    string_list entry = {0};
    struct file joined = {.name = "cgrade-suite.o"};
    LIST_PUSH(arena, &entry, "cgrade_suite_main");
    /* Only the entry stays visible, so that no name of the suite's clashes with a student's. */
    if (suite_compile(session, worker, group, &objects, err) < 0 ||
        objects_extract(arena, &worker->workshop, &objects, &entry, false, &joined, err) < 0)
        return -1;
    LIST_PUSH(arena, &extras->after, joined);
    LIST_PUSH(arena, &extras->libraries, "-lcriterion");
    string_list used = symbols_read(arena, &extras->after).undefined;
    for (size_t i = 0; i < used.count; i++)
        if (text_starts_with(used.items[i], "cr_") || text_starts_with(used.items[i], "cri_") ||
            text_starts_with(used.items[i], "criterion_") ||
            text_starts_with(used.items[i], "cgrade_"))
            LIST_PUSH(arena, &extras->provided, used.items[i]);
    if (strings_contain(&used, "cr_theory_main"))
        return error_input(
            err,
            "the suite %s has a Theory, which cgrade cannot run; write it as a ParameterizedTest",
            group->subject);
    return 0;
}

int suite_list(struct session *session, struct worker *worker, const struct group *group,
               const struct build *reference, string_list *tests, struct error *err)
{
    struct arena *arena = &session->arena;
    struct test_case item = {.kind = CASE_PROGRAM,
                             .limits = {.time_ms = 5000, .memory = 128 << 20, .output = 8 << 20}};
    struct trial trial = {.inputs = {"suite", sizeof "suite"}, .call_count = 1};
    struct job job = job_of(group, &item, &trial);
    struct outcome outcome;
    if (box_put_object(&worker->box, reference->shared, err) < 0 ||
        job_run(arena, &worker->box, &job, &outcome, err) < 0)
        return -1;
    if (outcome.ending != ENDING_RETURNED)
        return error_input(err, "the suite %s cannot be loaded with the reference. %s",
                           group->subject, outcome.progress.text);
    /* Each line starts with its test's line number, so they sort into the order of the file. */
    while (outcome.out.size)
        LIST_PUSH(arena, tests, text_visible_line(arena, bytes_cut(&outcome.out, bytes_of("\n"))));
    strings_sort(tests);
    for (size_t i = 0; i < tests->count; i++)
        tests->items[i] += strcspn(tests->items[i], " ") + !!strchr(tests->items[i], ' ');
    return tests->count ? 0 : error_input(err, "the suite %s has no test", group->subject);
}
