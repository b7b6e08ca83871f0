/* Right: other wording throughout, random cells that may repeat, and no line break after prompts.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "turtle.h"

/* Leaves the game when there is nothing more to read. */
static int number_up_to(int most)
{
    char line[200], *end;
    while (printf("> "), fgets(line, sizeof line, stdin)) {
        long number = strtol(line, &end, 10);
        if (number >= 1 && number <= most && strspn(end, " \r\n") == strlen(end))
            return (int)number;
        printf("INVALID! ");
    }
    exit(0);
}

/* With 5 in the centre, opposite cells that make 10 settle four of the eight lines. */
static int wins_with(const int *g)
{
    int used = 0;
    for (int i = 0; i < 9; i++)
        used |= g[i] + g[8 - i] == 10 ? 1 << g[i] : 0;
    return used == 0x3fe && g[0] + g[1] + g[2] == 15 && g[0] + g[3] + g[6] == 15;
}

static void draw(const int *g, const char *score)
{
    turtle_begin("board.svg", 200, 200);
    turtle_pen_up();
    for (int i = 0; i < 9; i++) {
        int x = 60 + i % 3 * 40, y = 160 - i / 3 * 40;
        turtle_go_to(x, y);
        turtle_write((char[]){(char)('0' + g[i]), 0}, 24);
    }
    turtle_go_to(100, 30);
    turtle_write(score, 14);
    turtle_end();
}

int main(void)
{
    int g[9], tally[2] = {0}, choice;
    char score[60];
    puts("You win with a Lo Shu square, whose lines all make 15. Otherwise you lose.");
    while (printf("1 = type, 2 = RANDOM, 3 = EXIT "), (choice = number_up_to(3)) != 3) {
        for (int i = 0; i < 9; i++)
            g[i] = choice == 1 ? number_up_to(9) : rand() % 9 + 1;
        for (int i = 0; i < 9; i++)
            printf("[%d]%s", g[i], i % 3 == 2 ? "\n" : "");
        tally[wins_with(g)]++;
        snprintf(score, sizeof score, "%d wins & %d losses", tally[1], tally[0]);
        printf("YOU %s, with %s\n", wins_with(g) ? "WON" : "LOST", score);
        draw(g, score);
    }
}
