#include <stdio.h>
#include <stdlib.h>

enum { MOST_STUDENTS = 1000, PASS_MARK = 40 };

static int compare_marks(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void print_statistics(int *marks, int count)
{
    printf("students %d", count);
    if (count > 0) {
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += marks[i];
        qsort(marks, count, sizeof *marks, compare_marks);
        int middle_two = marks[(count - 1) / 2] + marks[count / 2];
        printf(", lowest %d, highest %d, mean %.2f, median %.2f", marks[0], marks[count - 1],
               sum / count, middle_two / 2.0);
    }
    putchar('\n');
}

static FILE *open_or_exit(const char *name, const char *mode)
{
    FILE *file = fopen(name, mode);
    if (!file) {
        perror(name);
        exit(1);
    }
    return file;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: stats FILE\n", stderr);
        return 1;
    }
    FILE *in = open_or_exit(argv[1], "r"), *passed = open_or_exit("passed.txt", "w");
    int marks[MOST_STUDENTS], count = 0;
    char name[31], mark[4];
    for (; count < MOST_STUDENTS && fscanf(in, "%30s %3s", name, mark) == 2; count++) {
        marks[count] = (int)strtol(mark, NULL, 10);
        if (marks[count] >= PASS_MARK)
            fprintf(passed, "%s\n", name);
    }
    print_statistics(marks, count);
    fclose(in);
    return fclose(passed) != 0;
}
