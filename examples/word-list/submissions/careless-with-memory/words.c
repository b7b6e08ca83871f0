/* Wrong in memory alone: normalise leaves no room for '\0', words_remove forgets the node's text,
 * and words_free reads a node that it has freed. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "words.h"

char *normalise(const char *text)
{
    char *s = malloc(strlen(text));
    int n = 0;
    while (*text) {
        if (isalpha(*text))
            s[n++] = tolower(*text);
        text++;
    }
    s[n] = 0;
    return s;
}

Word *words_add(Word *list, const char *text)
{
    Word first = {.next = list}, *p = &first;
    while (p->next && strcmp(p->next->text, text) <= 0)
        p = p->next;
    if (p != &first && !strcmp(p->text, text)) {
        p->count++;
    } else {
        Word *w = malloc(sizeof *w);
        *w = (Word){strdup(text), 1, p->next};
        p->next = w;
    }
    return first.next;
}

Word *words_remove(Word *list, const char *text)
{
    Word first = {.next = list}, *p = &first;
    while (p->next && strcmp(p->next->text, text))
        p = p->next;
    Word *gone = p->next;
    if (gone)
        p->next = gone->next;
    free(gone);
    return first.next;
}

char *words_join(const Word *list, const char *between)
{
    char *s = calloc(1, 1);
    for (; list; list = list->next) {
        s = realloc(s, strlen(s) + strlen(list->text) + strlen(between) + 1);
        strcat(strcat(s, list->text), list->next ? between : "");
    }
    return s;
}

void words_free(Word *list)
{
    for (; list; list = list->next) {
        free(list->text);
        free(list);
    }
}
