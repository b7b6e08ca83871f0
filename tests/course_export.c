/* Gradebooks, filled in with marks that are made up here. */
#include "course/gradebook.h"
#include "course/points.h"
#include "support/support.h"

static struct error err;
static struct finals finals = {.title = "Lab 1", .max_score = 1000};
static struct gradebook_options options;
static struct exported exported;

static void has_mark(const char *key, const char *name, const char *status, long score)
{
    struct final_mark mark = {
        .identity = {.id = key, .name = name}, .status = status, .score = score};
    identity_add_key(test_arena(), &mark.identity, NULL, key);
    LIST_PUSH(test_arena(), &finals.marks, mark);
}

static const char *filled(const char *gradebook)
{
    if (gradebook)
        options.path = write_file("book.csv", gradebook);
    if (gradebook_fill(test_arena(), &finals, &options, &exported, &err) < 0)
        return err.message;
    return arena_copy(test_arena(), exported.content.data, exported.content.size);
}

static const char *omissions(void)
{
    return strings_join(test_arena(), &exported.omissions, "\n");
}

Test(course_export, canvas_keeps_its_keys_and_gets_no_zero_for_an_absent_mark)
{
    has_mark("canvas:1", NULL, "graded", 850);
    has_mark("canvas:2", NULL, "pending", NO_POINTS);
    has_mark("canvas:3", NULL, "error", NO_POINTS);
    has_mark("canvas:4", NULL, "missing", NO_POINTS);
    has_mark("canvas:5", NULL, "graded", 100);
    has_mark("canvas:6", NULL, "graded", 100);
    options.missing_zero = true;
    expect_text(filled("Student,ID,SIS User ID,Section,Lab 10 (54),Lab 1 (55),Final Score\r\n"
                       "    Points Possible,,,,5.00,10.00,(read only)\r\n"
                       "\"Quill, Ana\",1,6,A,4,,40\r\n"
                       "B,2,,A,4,,\r\nC,3,,A,4,7.00,\r\nD,4,,A,4,,\r\nE,5,,A,4,EX,\r\n"),
                "Student,ID,SIS User ID,Section,Lab 1 (55)\r\n"
                "    Points Possible,,,,10.00\r\n"
                "\"Quill, Ana\",1,6,A,8.5\r\n"
                "B,2,,A,\r\nC,3,,A,7.00\r\nD,4,,A,0\r\nE,5,,A,EX\r\n");
    expect_text(omissions(), "canvas:6: not found in the gradebook\n"
                             "2 (B): pending, so there is no mark yet\n"
                             "3 (C): an error, so there is no mark\n"
                             "5 (E): excused in the gradebook");
}

Test(course_export, a_moodle_worksheet_keeps_every_column_and_its_decimal_comma)
{
    has_mark("moodle:7315", "Ana Quill", "graded", 857);
    options.column = "Calificación";
    expect_text(filled("\ufeffIdentificador;Nombre;Calificación;Máxima;Comentarios\n"
                       "Participante7315;Ana Quill;;10,00;\"a\nb\"\n"),
                "\ufeffIdentificador;Nombre;Calificación;Máxima;Comentarios\n"
                "Participante7315;Ana Quill;\"8,57\";\"10,00\";\"a\nb\"\n");
}

Test(course_export, a_moodle_gradebook_is_matched_by_name_where_names_are_unique)
{
    has_mark("moodle:1", "Ana Quill", "graded", 800);
    has_mark("moodle:2", "Ben Ray", "graded", 900);
    expect_text(
        filled("First name,Last name,ID number,Assignment: Week 3 (Real),Course total (Real)\n"
               "Ana,Quill,2,-,-\nBen,Ray,8,-,-\nBen,Ray,9,-,-\n"),
        "First name,Last name,ID number,Assignment: Week 3 (Real)\n"
        "Ana,Quill,2,8\nBen,Ray,8,-\nBen,Ray,9,-\n");
    expect_contains(omissions(), "(Ben Ray): could be confused with another");
    expect_contains(exported.summary, "1 matched by name");
}

Test(course_export, blackboards_utf16_comes_back_as_utf16)
{
    has_mark("zray", NULL, "graded", 850);
    write_file("in", "\ufeff\"Last Name\"\t\"Username\"\t\"Total [Total Pts: up to 9 Score] |1\"\t"
                     "\"Lab 1 [Total Pts: 10 Score] |70331\"\n\"Réy\"\t\"zray\"\t\"3\"\t\"\"\n");
    assert_status(run_shell("iconv -f UTF-8 -t UTF-16LE in >book.xls"), 0);
    options.path = scratch_path("book.xls");
    filled(NULL);
    write_bytes("out", exported.content);
    expect_text(run_shell("iconv -f UTF-16LE -t UTF-8 out").out,
                "\ufeff\"Last Name\"\t\"Username\"\t\"Lab 1 [Total Pts: 10 Score] |70331\"\n"
                "\"Réy\"\t\"zray\"\t\"8.5\"\n");
}

static const char brightspace[] =
    "OrgDefinedId,Username,Quiz Points Grade <Numeric MaxPoints:5>,"
    "Week 3 Points Grade <Numeric MaxPoints:3 Weight:10>,End-of-Line Indicator\n"
    "#0042,#aquill,4,,#\n";

Test(course_export, a_doubtful_column_or_another_maximum_must_be_settled_by_a_flag)
{
    has_mark("aquill", NULL, "graded", 855);
    expect_contains(filled(brightspace), "name one with --column:\n  Quiz Points Grade");
    options.column = "week 3";
    expect_contains(filled(brightspace), "is out of 3, and the assignment out of 10");
    options.scale = true;
    expect_text(filled(brightspace), "OrgDefinedId,Username,Week 3 Points Grade <Numeric "
                                     "MaxPoints:3 Weight:10>,End-of-Line Indicator\n"
                                     "#0042,#aquill,2.57,#\n");
}

Test(course_export, two_marks_for_one_person_fill_in_neither)
{
    has_mark("aquill", NULL, "graded", 100);
    has_mark("42", NULL, "graded", 200);
    options = (struct gradebook_options){.column = "Week 3", .scale = true};
    expect_contains(filled(brightspace), "#0042,#aquill,,#");
    expect_contains(omissions(), "has a mark as both aquill and 42");
}

Test(course_export, points_are_not_written_into_a_column_of_percentages)
{
    has_mark("aquill", NULL, "graded", 100);
    expect_contains(filled("Username,Lab 1 [Total Pts: 10 Percentage] |7\naquill,\n"),
                    "does not hold points");
    options.column = "Lab 1 (Percentage)";
    expect_contains(filled("ID number,Lab 1 (Percentage)\naquill,\n"), "does not hold points");
}
