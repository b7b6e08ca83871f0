#include "support/intake.h"

const struct wanted_files *wanted_task(void)
{
    struct wanted_files *files = ARENA_NEW(test_arena(), struct wanted_files, 1);
    strings_add_words(test_arena(), &files->sources, "task.c");
    strings_add_words(test_arena(), &files->supplied, "task.h");
    return files;
}

int try_listing(const char *inputs, struct listing *listing, struct error *err)
{
    struct listing_request request = {.out_folder = scratch_path("class/out"),
                                      .wanted = wanted_task()};
    strings_add_words(test_arena(), &request.inputs, inputs);
    for (size_t i = 0; i < request.inputs.count; i++)
        request.inputs.items[i] = scratch_path(request.inputs.items[i]);
    return listing_read(test_arena(), &request, listing, err);
}

struct listing list_inputs(const char *inputs)
{
    struct listing listing;
    struct error err;
    cr_assert(try_listing(inputs, &listing, &err) == 0, "%s", err.message);
    return listing;
}

const char *ids_of(struct listing listing)
{
    string_list ids = {0};
    for (size_t i = 0; i < listing.submissions.count; i++)
        LIST_PUSH(test_arena(), &ids, listing.submissions.items[i].id);
    return strings_join(test_arena(), &ids, " ");
}

const struct listed_submission *listed_student(struct listing listing, const char *id)
{
    size_t at = 0;
    while (at < listing.submissions.count && !text_equal(listing.submissions.items[at].id, id))
        at++;
    cr_assert(at < listing.submissions.count, "no %s among %s", id, ids_of(listing));
    return &listing.submissions.items[at];
}

struct submission read_student(struct listing listing, const char *id)
{
    struct submission submission;
    struct error err;
    cr_assert(submission_read_listed(test_arena(), listed_student(listing, id), wanted_task(),
                                     &submission, &err) == 0,
              "%s", err.message);
    return submission;
}

const char *code_of(struct submission submission)
{
    return submission.files.count ? submission.files.items[0].content.data : NULL;
}

const char *file_names(struct submission submission)
{
    string_list names = {0};
    for (size_t i = 0; i < submission.files.count; i++)
        LIST_PUSH(test_arena(), &names, submission.files.items[i].name);
    return strings_join(test_arena(), &names, " ");
}

const char *joined(string_list list)
{
    return strings_join(test_arena(), &list, "\n");
}
