/* The Lo Shu game. Build it with: gcc game.c turtle.c -lm -o game */
#include <stdio.h>

#include "turtle.h"

int main(void)
{
    /* A first drawing, to show how the turtle works. Replace it with your game. */
    turtle_begin("board.svg", 200, 200);
    turtle_go_to(100, 100);
    turtle_write("5", 40);
    turtle_end();
    return 0;
}
