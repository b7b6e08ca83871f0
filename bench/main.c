/* usage: cgrade-bench speed|scale CGRADE FOLDER CORES, from the repository's root */
#include <stdio.h>

#include "base/text.h"
#include "tables.h"

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: cgrade-bench speed|scale CGRADE FOLDER CORES\n", stderr);
        return ERROR_INPUT;
    }
    const struct setup setup = {argv[2], argv[3], argv[4]};
    struct error err;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if ((text_equal(argv[1], "scale") ? scale_table(&setup, &err) : speed_tables(&setup, &err)) ==
        0)
        return 0;
    fprintf(stderr, "cgrade-bench: %s\n", err.message);
    return (int)err.kind;
}
