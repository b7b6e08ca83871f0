/* Wrong: it ignores what scanf returns, so a word or the end of input makes it ask for ever.
 * It also lets numbers repeat, and draws nothing. */
#include <stdio.h>
#include <stdlib.h>

int get(int top)
{
    int n = 0;
    scanf("%d", &n);
    while (n < 1 || n > top) {
        printf("Try again with a number from 1 to %d: ", top);
        scanf("%d", &n);
    }
    return n;
}

int main(void)
{
    int a[3][3], wins = 0, losses = 0;
    printf("Make a magic square.\n");
    while (1) {
        printf("1 own numbers\n2 random numbers\n3 quit\n");
        int choice = get(3);
        if (choice == 3)
            return 0;
        for (int i = 0; i < 9; i++)
            a[i / 3][i % 3] = choice == 1 ? get(9) : 1 + rand() % 9;
        int ok = a[0][0] + a[1][1] + a[2][2] == 15 && a[0][2] + a[1][1] + a[2][0] == 15;
        for (int i = 0; i < 3; i++) {
            printf("%d %d %d\n", a[i][0], a[i][1], a[i][2]);
            if (a[i][0] + a[i][1] + a[i][2] != 15 || a[0][i] + a[1][i] + a[2][i] != 15)
                ok = 0;
        }
        wins += ok;
        losses += !ok;
        printf("You %s\nwins %d losses %d\n", ok ? "win" : "lose", wins, losses);
    }
}
