/* usage: cgrade-bench CGRADE FOLDER CORES, from the repository's root
 * Times cgrade against the floor, which is compiling the same files on the same cores. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/files.h"
#include "class.h"
#include "measure.h"

enum { STUDENTS = 100, ROUNDS = 3 };

struct setup {
    const char *cgrade, *folder, *cores;
};

struct row {
    const char *name;
    int (*run)(const struct setup *setup, const char *flags, struct cost *cost, struct error *err);
    const char *flags;
    double target; /* the most that it should take, in floors; 0 for the floor itself */
};

static int compile_class(const struct setup *setup, const char *flags, struct cost *cost,
                         struct error *err)
{
    SCOPED_ARENA(arena);
    return measure(
        arena_printf(&arena, "xargs -a %s/sources.txt -n 1 -P %s gcc %s -Ireference -o /dev/null",
                     setup->folder, setup->cores, flags),
        cost, err);
}

static int grade_class(const struct setup *setup, const char *flags, struct cost *cost,
                       struct error *err)
{
    SCOPED_ARENA(arena);
    const char *reports = path_join(&arena, setup->folder, "reports");
    const char *command = arena_printf(&arena, "%s grade %s/submissions --out %s --jobs %s %s",
                                       setup->cgrade, setup->folder, reports, setup->cores, flags);
    if (folder_remove(reports, err) < 0 || measure(command, cost, err) < 0)
        return -1;
    return class_check_marks(setup->folder, STUDENTS, err);
}

/* The floor comes first. */
static const struct row rows[] = {
    {"gcc -O0 -g -c (the floor)", compile_class, "-O0 -g -c", 0},
    {"grade without Valgrind", grade_class, "--no-cache --no-memcheck", 6},
    {"grade with Valgrind", grade_class, "--no-cache", 30},
};

static int by_seconds(const void *left, const void *right)
{
    const struct cost *a = left, *b = right;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

/* The median time, and the highest memory. */
static struct cost summarise(struct cost rounds[ROUNDS])
{
    qsort(rounds, ROUNDS, sizeof *rounds, by_seconds);
    struct cost summary = rounds[ROUNDS / 2];
    for (int i = 0; i < ROUNDS; i++) {
        summary.own_kb = MAX(summary.own_kb, rounds[i].own_kb);
        summary.largest_kb = MAX(summary.largest_kb, rounds[i].largest_kb);
    }
    return summary;
}

static void print_row(const struct row *row, struct cost cost, double floor_seconds)
{
    double ratio = cost.seconds / floor_seconds;
    printf("%-28s %7.2f %7.2f", row->name, cost.seconds, ratio);
    if (row->target > 0)
        printf(" %7g %10.1f %11.1f%s", row->target, (double)cost.own_kb / 1024,
               (double)cost.largest_kb / 1024, ratio > row->target ? "  MISSED" : "");
    putchar('\n');
}

static int run_rows(const struct setup *setup, struct error *err)
{
    /* The rows take turns, so that a busy spell of the machine falls on all of them. */
    struct cost costs[COUNT_OF(rows)][ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < COUNT_OF(rows); i++)
            if (rows[i].run(setup, rows[i].flags, &costs[i][round], err) < 0)
                return -1;
    printf("%-28s %7s %7s %7s %10s %11s\n", "", "seconds", "floors", "target", "cgrade MB",
           "largest MB");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        print_row(&rows[i], summarise(costs[i]), summarise(costs[0]).seconds);
    puts("\ncgrade MB adds up the peaks of cgrade and its workers. Largest MB is the peak of any\n"
         "one process, the compiler and Valgrind included.");
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: cgrade-bench CGRADE FOLDER CORES\n", stderr);
        return ERROR_INPUT;
    }
    const struct setup setup = {argv[1], argv[2], argv[3]};
    printf("%d right submissions on %s cores; the median of %d rounds\n\n", STUDENTS, setup.cores,
           ROUNDS);
    fflush(stdout);
    struct error err;
    if (class_write(setup.folder, STUDENTS, &err) < 0 || run_rows(&setup, &err) < 0) {
        fprintf(stderr, "cgrade-bench: %s\n", err.message);
        return (int)err.kind;
    }
    return 0;
}
