/* A turtle that draws into an SVG file. Compile turtle.c with your program, and link with -lm.
 * (0, 0) is the bottom left corner, and y goes up. Angles are in degrees. */
#ifndef TURTLE_H
#define TURTLE_H

#include <stdbool.h>

/* Starts a white picture, with the turtle at (0, 0), facing right, its black pen down.
 * Returns false if the file cannot be written; the other calls then draw nothing. */
bool turtle_begin(const char *file_name, int width, int height);

/* Finishes the picture. Returns whether all of it was written. */
bool turtle_end(void);

void turtle_forward(double distance);
void turtle_left(double degrees);
void turtle_right(double degrees);
void turtle_go_to(double x, double y);

/* While the pen is up, moving draws no line. */
void turtle_pen_up(void);
void turtle_pen_down(void);

/* For lines and text. Each part is from 0 to 255. */
void turtle_colour(int red, int green, int blue);

/* Writes text, `size` high, centred on the turtle. */
void turtle_write(const char *text, int size);

#endif
