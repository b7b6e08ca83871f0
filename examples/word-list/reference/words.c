#include "words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void *zeroed(size_t size)
{
    void *block = calloc(1, size);
    if (!block)
        abort();
    return block;
}

char *normalise(const char *text)
{
    char *letters = zeroed(strlen(text) + 1), *end = letters;
    for (; *text; text++)
        if (isalpha((unsigned char)*text))
            *end++ = (char)tolower((unsigned char)*text);
    return letters;
}

/* The link that leads to the node of `text`, or to where that node would go. */
static Word **place_of(Word **link, const char *text)
{
    while (*link && strcmp((*link)->text, text) < 0)
        link = &(*link)->next;
    return link;
}

Word *words_add(Word *list, const char *text)
{
    Word **link = place_of(&list, text);
    if (!*link || strcmp((*link)->text, text) != 0) {
        Word *word = zeroed(sizeof *word);
        word->text = strdup(text);
        word->next = *link;
        *link = word;
    }
    (*link)->count++;
    return list;
}

Word *words_remove(Word *list, const char *text)
{
    Word **link = place_of(&list, text), *word = *link;
    if (word && strcmp(word->text, text) == 0) {
        *link = word->next;
        free(word->text);
        free(word);
    }
    return list;
}

char *words_join(const Word *list, const char *between)
{
    size_t size = 1;
    for (const Word *word = list; word; word = word->next)
        size += strlen(word->text) + strlen(between);
    char *joined = zeroed(size), *end = joined;
    for (const Word *word = list; word; word = word->next)
        end = stpcpy(stpcpy(end, word->text), word->next ? between : "");
    return joined;
}

void words_free(Word *list)
{
    while (list)
        list = words_remove(list, list->text);
}
