#include "turtle.h"

#include <math.h>
#include <stdio.h>

static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

static struct turtle {
    FILE *svg;
    int height; /* SVG counts y from the top */
    double x, y, heading;
    bool pen_is_up;
    unsigned colour;
} turtle;

bool turtle_begin(const char *file_name, int width, int height)
{
    turtle_end();
    turtle = (struct turtle){.svg = fopen(file_name, "w"), .height = height};
    if (!turtle.svg)
        return false;
    fprintf(turtle.svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' stroke-width='2'"
            " stroke-linecap='round' font-family='sans-serif' text-anchor='middle'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            width, height);
    return true;
}

bool turtle_end(void)
{
    if (!turtle.svg)
        return false;
    fputs("</svg>\n", turtle.svg);
    bool written = !ferror(turtle.svg);
    bool closed = fclose(turtle.svg) == 0;
    turtle.svg = NULL;
    return written && closed;
}

void turtle_go_to(double x, double y)
{
    if (turtle.svg && !turtle.pen_is_up)
        fprintf(turtle.svg, "<path d='M%.1f %.1fL%.1f %.1f' stroke='#%06x'/>\n", turtle.x,
                turtle.height - turtle.y, x, turtle.height - y, turtle.colour);
    turtle.x = x;
    turtle.y = y;
}

void turtle_forward(double distance)
{
    double angle = turtle.heading * RADIANS_PER_DEGREE;
    turtle_go_to(turtle.x + distance * cos(angle), turtle.y + distance * sin(angle));
}

void turtle_left(double degrees)
{
    turtle.heading += degrees;
}

void turtle_right(double degrees)
{
    turtle.heading -= degrees;
}

void turtle_pen_up(void)
{
    turtle.pen_is_up = true;
}

void turtle_pen_down(void)
{
    turtle.pen_is_up = false;
}

void turtle_colour(int red, int green, int blue)
{
    turtle.colour = (red & 0xffU) << 16 | (green & 0xffU) << 8 | (blue & 0xffU);
}

void turtle_write(const char *text, int size)
{
    if (!turtle.svg)
        return;
    fprintf(turtle.svg, "<text x='%.1f' y='%.1f' dy='0.35em' font-size='%d' fill='#%06x'>",
            turtle.x, turtle.height - turtle.y, size, turtle.colour);
    for (; *text; text++)
        if (*text == '<' || *text == '>' || *text == '&')
            fprintf(turtle.svg, "&#%d;", *text);
        else
            fputc(*text, turtle.svg);
    fputs("</text>\n", turtle.svg);
}
