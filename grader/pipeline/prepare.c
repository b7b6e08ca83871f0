#include <string.h>

#include "compile/shim.h"
#include "pipeline/state.h"

static bool same_names(const string_list *a, const string_list *b)
{
    for (size_t i = 0; i < a->count; i++)
        if (!strings_contain(b, a->items[i]))
            return false;
    return a->count == b->count;
}

static void builds_number(struct session *session)
{
    const struct assignment *assignment = &session->assignment;
    session->plans = ARENA_NEW(&session->arena, struct group_plan, assignment->groups.count);
    for (size_t g = 0; g < assignment->groups.count; g++) {
        size_t first = 0;
        while (!same_names(&assignment->groups.items[first].sources,
                           &assignment->groups.items[g].sources))
            first++;
        session->plans[g].build = first < g ? session->plans[first].build : session->build_count++;
    }
}

static int reference_check(struct session *session, const struct build *reference,
                           struct error *err)
{
    const struct diagnostic *error = diagnostics_first_error(&reference->diagnostics);
    const char *folder = path_join(&session->arena, session->assignment.folder, "reference/");
    if (error)
        return error_input(err, "the reference does not compile: %s%s",
                           error->file && error->file[0] != '/' ? folder : "",
                           diagnostic_text(&session->arena, error));
    if (reference->stubs.count)
        return error_input(err,
                           "the reference uses %s, which none of the sources defines; add its file "
                           "to 'sources' or 'supplied' in assignment.yaml",
                           reference->stubs.items[0]);
    return 0;
}

static int reference_build(struct session *session, struct worker *worker,
                           const struct group *group, struct build *reference, struct error *err)
{
    struct arena *arena = &session->arena;
    const struct assignment *assignment = &session->assignment;
    if (build_compile(arena, &worker->workshop, assignment, &group->sources, &assignment->reference,
                      reference, err) < 0 ||
        reference_check(session, reference, err) < 0 ||
        build_link(arena, &worker->workshop, assignment, &(struct extras){0}, reference, err) < 0)
        return -1;
    return reference_check(session, reference, err);
}

static int entries_list(struct session *session, const struct build *reference, size_t index,
                        struct error *err)
{
    struct arena *arena = &session->arena;
    const struct group *group = &session->assignment.groups.items[index];
    signature_list *entries = &session->plans[index].entries;
    for (size_t i = 0; i < group->functions.count; i++)
        LIST_PUSH(arena, entries, group->functions.items[i].signature);
    if (group->kind == GROUP_PROGRAM) {
        const struct signature *entry = signatures_find(&reference->signatures, "main");
        if (!entry)
            return error_input(
                err, "%s: the reference has no main in %s; name the program's files with 'sources'",
                node_where(arena, group->node), strings_join(arena, &group->sources, ", "));
        LIST_PUSH(arena, entries, *entry);
    }
    struct judgement judgement = judge_build(arena, reference, group, entries);
    if (judgement.verdict != VERDICT_PASSED)
        error_set(err, ERROR_INPUT, 0, "%s: the reference fails this group. %s",
                  node_where(arena, group->node), json_text(judgement.detail, "message"));
    json_decref(judgement.detail);
    return judgement.verdict == VERDICT_PASSED ? 0 : -1;
}

static int stand_ins_make(struct session *session, struct worker *worker,
                          const struct build *reference, size_t index, struct error *err)
{
    struct arena *arena = &session->arena;
    const struct group *group = &session->assignment.groups.items[index];
    struct group_plan *plan = &session->plans[index];
    if (!group->builds_on.count)
        return 0;
    string_list reached = symbols_reached(arena, &reference->objects, &group->builds_on);
    for (size_t i = 0; i < plan->entries.count; i++)
        if (strings_contain(&reached, plan->entries.items[i].name))
            return error_input(
                err,
                "%s: in the reference, what this group builds on calls %s, so lending it would "
                "give the answer away",
                node_where(arena, group->node), plan->entries.items[i].name);
    for (size_t i = 0; i < group->builds_on.count; i++)
        LIST_PUSH(arena, &plan->stand_in_signatures,
                  *signatures_find(&reference->signatures, group->builds_on.items[i]));
    return objects_extract(arena, &worker->workshop, &reference->objects, &group->builds_on,
                           &plan->stand_ins, err);
}

static int group_load(struct session *session, struct worker *worker, const struct build *reference,
                      size_t index, struct error *err)
{
    struct assignment *assignment = &session->assignment;
    struct group *group = &assignment->groups.items[index];
    signature_list signatures = debug_signatures(&session->arena, reference->shared,
                                                 build_has_header(assignment, &group->sources));
    string_list tests = {0};
    if (group_read_cases(&session->arena, assignment, group, &signatures, &tests, err) < 0 ||
        entries_list(session, reference, index, err) < 0)
        return -1;
    return stand_ins_make(session, worker, reference, index, err);
}

static int build_ask(struct session *session, struct worker *worker, const struct build *reference,
                     size_t number, struct error *err)
{
    LIST(struct group *) groups = {0};
    if (box_put_object(&worker->box, reference->shared, err) < 0)
        return -1;
    for (size_t g = 0; g < session->assignment.groups.count; g++) {
        if (session->plans[g].build != number)
            continue;
        LIST_PUSH(&session->arena, &groups, &session->assignment.groups.items[g]);
        if (oracle_ask(worker, reference, &session->assignment.groups.items[g], err) < 0)
            return -1;
    }
    return session->tools.valgrind
               ? oracle_memcheck(worker, reference, groups.items, groups.count, err)
               : 0;
}

int session_prepare(struct session *session, struct worker *worker, struct error *err)
{
    struct assignment *assignment = &session->assignment;
    builds_number(session);
    struct build *references = ARENA_NEW(&session->arena, struct build, session->build_count);
    for (size_t g = 0; g < assignment->groups.count; g++) {
        struct build *reference = &references[session->plans[g].build];
        if ((!reference->shared.size &&
             reference_build(session, worker, &assignment->groups.items[g], reference, err) < 0) ||
            group_load(session, worker, reference, g, err) < 0)
            return -1;
    }
    if (shim_build(&session->arena, &worker->workshop, assignment, &session->shim, err) < 0 ||
        box_put_shim(&worker->box, session->shim, err) < 0)
        return -1;
    for (size_t number = 0; number < session->build_count; number++)
        if (build_ask(session, worker, &references[number], number, err) < 0)
            return -1;
    /* Nothing of the reference may be within reach when this worker goes on to a student. */
    if (folder_empty(worker->workshop.folder, err) < 0)
        return -1;
    return box_put_object(&worker->box, (struct bytes){0}, err);
}
