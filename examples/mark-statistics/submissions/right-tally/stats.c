/* Right: a tally in place of a sort, and its own wording. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int tally[101];

/* The mark that would stand at this index if the marks were sorted. */
static int ranked(int index)
{
    int mark = 0;
    while ((index -= tally[mark]) >= 0)
        mark++;
    return mark;
}

int main(int argc, char *argv[])
{
    FILE *in = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!in) {
        fprintf(stderr, "I need a file that I can read.\n");
        return 2;
    }
    FILE *out = fopen("passed.txt", "w");
    char line[80];
    int n = 0, total = 0;
    for (; fgets(line, sizeof line, in); n++) {
        int length = (int)strcspn(line, " "), mark = (int)strtol(line + length, NULL, 10);
        tally[mark]++;
        total += mark;
        if (mark > 39)
            fprintf(out, "%.*s\n", length, line);
    }
    printf("Count: %d\n", n);
    if (n)
        printf("Range: %d-%d\nAverage: %.2f\nMedian: %.2f\n", ranked(0), ranked(n - 1),
               (double)total / n, (ranked(n / 2) + ranked(n - 1 - n / 2)) * 0.5);
    return 0;
}
