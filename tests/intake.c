#include <unistd.h>

#include "intake/gather.h"
#include "intake/read.h"
#include "support/support.h"

static struct error err;

static const struct wanted_files *wanted(void)
{
    struct wanted_files *files = ARENA_NEW(test_arena(), struct wanted_files, 1);
    strings_add_words(test_arena(), &files->sources, "task.c");
    strings_add_words(test_arena(), &files->supplied, "task.h");
    return files;
}

static int try_listing(struct listing *listing)
{
    return listing_read(test_arena(), scratch_path("class"), scratch_path("class/out"), listing,
                        &err);
}

static struct listing list_class(void)
{
    struct listing listing;
    cr_assert(try_listing(&listing) == 0, "%s", err.message);
    return listing;
}

/* Runs `script` in class/ada, and reads what it made. */
static struct submission read_after(const char *script)
{
    assert_status(run_shell("mkdir -p class/ada && cd class/ada && %s", script), 0);
    struct submission submission;
    cr_assert(submission_read_listed(test_arena(), list_class().submissions.items, wanted(),
                                     &submission, &err) == 0,
              "%s", err.message);
    return submission;
}

static int try_named(const char *words, struct submission *submission)
{
    string_list paths = {0};
    strings_add_words(test_arena(), &paths, words);
    for (size_t i = 0; i < paths.count; i++)
        paths.items[i] = scratch_path(paths.items[i]);
    return submission_read_named(test_arena(), &paths, wanted(), submission, &err);
}

static struct submission read_named(const char *words)
{
    struct submission submission;
    cr_assert(try_named(words, &submission) == 0, "%s", err.message);
    return submission;
}

static const char *joined(string_list list)
{
    return strings_join(test_arena(), &list, "\n");
}

static const char *file_names(struct submission submission)
{
    string_list names = {0};
    for (size_t i = 0; i < submission.files.count; i++)
        LIST_PUSH(test_arena(), &names, submission.files.items[i].name);
    return strings_join(test_arena(), &names, " ");
}

Test(intake_listing, whatever_is_no_students_folder_is_named)
{
    assert_status(run_shell("mkdir -p class/ada class/.git class/out && touch class/stray.c"), 0);
    struct listing listing = list_class();
    cr_expect_eq(listing.submissions.count, 1);
    expect_contains(joined(listing.warnings), "class/stray.c is not graded: it is a file");
    expect_contains(joined(listing.warnings), "class/.git is not graded");
    expect_contains(joined(listing.warnings), "class/out is not graded: the reports go there");
}

Test(intake_listing, a_class_of_nobody_is_a_mistake_that_says_what_was_there)
{
    struct listing listing;
    write_file("class/ada.c", "");
    cr_assert_lt(try_listing(&listing), 0);
    cr_expect_eq(err.kind, ERROR_INPUT);
    expect_contains(err.message, "has only ada.c");
}

Test(intake_listing, awkward_names_become_ids_that_are_printable_short_and_unique)
{
    char longest[256] = {0};
    memset(longest, '\xfe', sizeof longest - 1);
    const char *names[] = {"=a,\"b\"", "a\nb", "z\xff", "z\\xff", "zoë", longest};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        make_folder(test_printf("class/%s", names[i]));
    const struct listed_submission *found = list_class().submissions.items;
    expect_text(found[0].id, "=a,\"b\"");
    cr_expect(text_starts_with(found[1].id, "\\xfe") && strlen(found[1].id) < 250);
    expect_text(found[2].id, "a\\x0ab");
    expect_text(found[3].id, "z\\xff");
    expect_text(path_base(found[3].path), "z\\xff");
    cr_expect(text_starts_with(found[4].id, "z\\xff~"));
    expect_text(found[5].id, "zoë");
}

Test(intake, the_wanted_source_comes_first_and_every_other_file_is_accounted_for)
{
    struct submission read =
        read_after("mkdir lib .git && touch a.h lib/b.c task.c task.h notes.pdf .git/x.c");
    expect_text(file_names(read), "task.c a.h lib/b.c");
    expect_text(joined(read.notes), "The assignment's own task.h was used, and not your copy.\n"
                                    "Used only where your code includes them: a.h, lib/b.c.\n"
                                    "Not used: .git, notes.pdf.");
    cr_expect_eq(read.attention.count, 0);
}

Test(intake, an_empty_folder_is_not_refused_but_needs_a_look)
{
    struct submission read = read_after("true");
    cr_expect_null(read.refusal);
    expect_text(joined(read.attention), "There is no task.c: the submission is empty.");
}

Test(intake, an_absent_source_is_told_with_what_was_found)
{
    expect_text(joined(read_after("touch task.pdf").attention),
                "There is no task.c. Found instead: task.pdf.");
}

Test(intake, a_source_that_is_a_link_is_refused_unread)
{
    write_file("secret.c", "secret");
    struct submission read = read_after("ln -s ../../secret.c task.c");
    expect_contains(read.refusal, "task.c is a symbolic link");
    expect_text(file_names(read), "");
}

Test(intake, a_source_that_is_a_pipe_or_a_folder_is_refused)
{
    expect_contains(read_after("mkfifo task.c").refusal, "task.c is a named pipe");
    expect_contains(read_after("rm task.c && mkdir task.c").refusal, "task.c is a folder");
}

Test(intake, a_students_folder_that_is_a_link_is_refused)
{
    write_file("class/bob/task.c", "");
    struct submission read = read_after("cd .. && rmdir ada && ln -s bob ada");
    expect_contains(read.refusal, "is a symbolic link, not a folder");
}

Test(intake, other_links_are_noted_and_not_followed)
{
    write_file("elsewhere/secret.h", "secret");
    struct submission read =
        read_after("touch task.c && ln -s ../../elsewhere lib && ln -s lib/secret.h a.h");
    expect_text(file_names(read), "task.c");
    expect_contains(joined(read.notes), "a.h was left out: it is a symbolic link");
    expect_contains(joined(read.notes), "lib was left out: it is a symbolic link");
}

Test(intake, a_source_is_read_up_to_the_size_limit_and_refused_past_it)
{
    cr_expect_null(read_after("truncate -s 4M task.c").refusal);
    expect_contains(read_after("truncate -s +1 task.c").refusal, "limit of 4M");
}

Test(intake, a_large_file_that_is_not_wanted_costs_nothing)
{
    struct submission read = read_after("touch task.c && truncate -s 1G big.h video.mp4");
    expect_text(file_names(read), "task.c");
    expect_contains(joined(read.notes), "big.h was left out: it is larger than the limit of 4M");
}

Test(intake, too_much_source_in_all_is_refused)
{
    expect_contains(read_after("truncate -s 4M a.h b.h c.h d.h task.c").refusal, "limit of 16M");
}

Test(intake, too_many_files_are_refused)
{
    const char *first = write_file("class/ada/0", "");
    for (int i = 1; i < MOST_ENTRIES; i++)
        cr_assert(link(first, scratch_path(test_printf("class/ada/%d", i))) == 0);
    cr_expect_null(read_after("true").refusal);
    expect_contains(read_after("touch task.c").refusal, "limit of 10000 files");
}

Test(intake, folders_past_the_depth_limit_are_named)
{
    expect_contains(joined(read_after("mkdir -p 1/2/3/4/5/6/7/8/9/10/11/12/13").notes),
                    "/13 was left out: it lies deeper than the limit of 12");
}

Test(intake, a_folder_that_cannot_be_read_is_our_error_and_no_refusal)
{
    struct listed_submission listed = {.id = "ada", .path = scratch_path("vanished")};
    struct submission submission;
    cr_assert_lt(submission_read_listed(test_arena(), &listed, wanted(), &submission, &err), 0);
    cr_expect_eq(err.kind, ERROR_GRADER);
}

Test(intake_named, the_only_c_file_stands_for_the_wanted_one)
{
    write_file("mine.c", "");
    write_file("other.c", "");
    struct submission read = read_named("mine.c");
    expect_text(file_names(read), "task.c");
    expect_contains(joined(read.notes), "mine.c was checked as task.c");
    expect_text(file_names(read_named("mine.c other.c")), "mine.c other.c");
}

Test(intake_named, headers_beside_the_file_come_along_when_included)
{
    write_file("work/task.c", "#include \"task.h\"\n# include \"a.h\"\n#include \"absent.h\"\n");
    write_file("work/a.h", "#include \"b.h\"\n");
    write_file("work/b.h", "#include \"a.h\"\n");
    write_file("work/task.h", "");
    write_file("work/unrelated.h", "");
    expect_text(file_names(read_named("work/task.c")), "task.c a.h b.h");
}

Test(intake_named, a_folder_is_read_as_in_a_class)
{
    write_file("ada/task.c", "");
    struct submission read = read_named("ada/");
    expect_text(read.id, "ada");
    expect_text(file_names(read), "task.c");
}

Test(intake_named, a_missing_or_repeated_name_is_the_users_mistake)
{
    struct submission read;
    write_file("a/task.c", "");
    write_file("b/task.c", "");
    cr_expect(try_named("absent.c", &read) < 0 && err.kind == ERROR_INPUT);
    cr_expect(try_named("a/task.c b/task.c", &read) < 0 && err.kind == ERROR_INPUT);
    cr_expect(try_named("a b/task.c", &read) < 0 && err.kind == ERROR_INPUT);
}
