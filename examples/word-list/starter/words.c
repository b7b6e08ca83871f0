/* Replace the bodies. A (void) line keeps the compiler quiet until you use that parameter. */
#include "words.h"

#include <stdlib.h>

char *normalise(const char *text)
{
    (void)text;
    return NULL;
}

Word *words_add(Word *list, const char *text)
{
    (void)text;
    return list;
}

Word *words_remove(Word *list, const char *text)
{
    (void)text;
    return list;
}

char *words_join(const Word *list, const char *between)
{
    (void)list;
    (void)between;
    return NULL;
}

void words_free(Word *list)
{
    (void)list;
}
