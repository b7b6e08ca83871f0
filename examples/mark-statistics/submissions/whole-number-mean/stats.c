/* Wrong: the mean is an integer division, which also divides by zero, and fopen is not checked. */
#include <stdio.h>

int main(int argc, char *argv[])
{
    if (argc < 2)
        return 1;
    FILE *in = fopen(argv[1], "r"), *out = fopen("passed.txt", "w");
    char name[40];
    int m[1000], mark, n = 0, total = 0;
    while (fscanf(in, "%s %d", name, &mark) == 2) {
        int i = n++;
        for (; i > 0 && m[i - 1] > mark; i--)
            m[i] = m[i - 1];
        m[i] = mark;
        total += mark;
        if (mark >= 40)
            fprintf(out, "%s\n", name);
    }
    double mean = total / n, median = n % 2 ? m[n / 2] : (m[n / 2 - 1] + m[n / 2]) / 2.0;
    printf("%d %d %d %.2f %.2f\n", n, m[0], m[n - 1], mean, median);
}
