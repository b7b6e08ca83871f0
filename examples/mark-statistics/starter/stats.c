#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc > 1)
        printf("%s has not been read yet\n", argv[1]);
    return 0;
}
