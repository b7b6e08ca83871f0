/* The Lo Shu game. design.md has its algorithm and flow chart. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "turtle.h"

enum { SIDE = 3, CELLS = SIDE * SIDE, MAGIC_SUM = 15 };
enum { NO_MORE_INPUT, OWN_NUMBERS, RANDOM_NUMBERS, QUIT };
enum { CELL_PIXELS = 80, MARGIN = 30, SCORE_PIXELS = 40 };

static void show_instructions(void)
{
    puts("THE LO SHU GAME\n\n"
         "Fill a 3x3 grid with the numbers 1 to 9, once each. It is a magic square when\n"
         "every row, every column and both diagonals have the same sum. A magic square\n"
         "wins the round, and any other grid loses it.\n"
         "After each round, open board.svg to see the board and the score.");
}

/* Reads a whole line, however long. Gives the digit if that is all it holds, or else 0, or EOF. */
static int read_digit(void)
{
    int symbols = 0, last = 0, c = getchar();
    if (c == EOF)
        return EOF;
    for (; c != '\n' && c != EOF; c = getchar()) {
        if (!isspace(c)) {
            symbols++;
            last = c;
        }
    }
    return symbols == 1 && isdigit(last) ? last - '0' : 0;
}

/* Asks until the answer is from 1 to `most`. Gives that, or NO_MORE_INPUT. */
static int ask(const char *question, int most)
{
    for (;;) {
        printf("%s: ", question);
        fflush(stdout);
        int digit = read_digit();
        if (digit == EOF)
            return NO_MORE_INPUT;
        if (digit >= 1 && digit <= most)
            return digit;
        printf("Sorry, that is not a number from 1 to %d.\n", most);
    }
}

/* Returns false if the input ends before the grid is full. */
static bool ask_for_grid(int grid[CELLS])
{
    for (int i = 0; i < CELLS; i++) {
        char question[48];
        snprintf(question, sizeof question, "Row %d, column %d", i / SIDE + 1, i % SIDE + 1);
        grid[i] = ask(question, CELLS);
        if (grid[i] == NO_MORE_INPUT)
            return false;
    }
    return true;
}

/* Each new number trades places with a random one so far, which makes every order as likely. */
static void shuffle_grid(int grid[CELLS])
{
    for (int i = 0; i < CELLS; i++) {
        int other = rand() % (i + 1);
        grid[i] = grid[other];
        grid[other] = i + 1;
    }
}

static bool is_magic(const int grid[CELLS])
{
    static const int lines[8][SIDE] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                       {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    bool seen[CELLS + 1] = {false};
    for (int i = 0; i < CELLS; i++) {
        if (seen[grid[i]])
            return false;
        seen[grid[i]] = true;
    }
    for (int i = 0; i < 8; i++)
        if (grid[lines[i][0]] + grid[lines[i][1]] + grid[lines[i][2]] != MAGIC_SUM)
            return false;
    return true;
}

static void show_grid(const int grid[CELLS])
{
    puts("\n+---+---+---+");
    for (int i = 0; i < CELLS; i += SIDE)
        printf("| %d | %d | %d |\n+---+---+---+\n", grid[i], grid[i + 1], grid[i + 2]);
}

/* (x, y) is the cell's top left corner. */
static void draw_cell(double x, double y, int number)
{
    turtle_go_to(x, y);
    turtle_pen_down();
    for (int side = 0; side < 4; side++) {
        turtle_forward(CELL_PIXELS);
        turtle_right(90);
    }
    turtle_pen_up();
    turtle_go_to(x + CELL_PIXELS / 2.0, y - CELL_PIXELS / 2.0);
    turtle_write((char[]){(char)('0' + number), '\0'}, CELL_PIXELS / 2);
}

/* The board is green for a win and red for a loss, with the score beneath it. */
static void draw_board(const int grid[CELLS], bool won, const char *score)
{
    const int width = SIDE * CELL_PIXELS + 2 * MARGIN, height = width + SCORE_PIXELS;
    turtle_begin("board.svg", width, height);
    turtle_pen_up();
    turtle_colour(won ? 0 : 170, won ? 120 : 0, 0);
    for (int r = 0; r < SIDE; r++)
        for (int c = 0; c < SIDE; c++)
            draw_cell(MARGIN + c * CELL_PIXELS, height - MARGIN - r * CELL_PIXELS,
                      grid[r * SIDE + c]);
    turtle_colour(0, 0, 0);
    turtle_go_to(width / 2.0, SCORE_PIXELS);
    turtle_write(score, SCORE_PIXELS / 2);
    if (!turtle_end())
        perror("board.svg");
}

static void finish_round(const int grid[CELLS], int *wins, int *losses)
{
    char score[48];
    bool won = is_magic(grid);
    *(won ? wins : losses) += 1;
    snprintf(score, sizeof score, "Wins: %d, losses: %d", *wins, *losses);
    show_grid(grid);
    puts(won ? "That is a magic square. You win!" : "That is not a magic square. You lose.");
    puts(score);
    draw_board(grid, won, score);
}

int main(void)
{
    int wins = 0, losses = 0;
    srand((unsigned)time(NULL));
    show_instructions();
    for (;;) {
        int grid[CELLS] = {0};
        puts("\n1) Enter my own numbers\n2) Try random numbers\n3) Quit");
        int choice = ask("Your choice", QUIT);
        if (choice == RANDOM_NUMBERS)
            shuffle_grid(grid);
        else if (choice != OWN_NUMBERS || !ask_for_grid(grid))
            break;
        finish_round(grid, &wins, &losses);
    }
    puts("\nThank you for playing.");
    return 0;
}
