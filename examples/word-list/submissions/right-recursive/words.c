/* Right: recursion in place of loops. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "words.h"

char *normalise(const char *text)
{
    char *copy = strdup(text);
    int kept = 0;
    for (int i = 0; text[i]; i++)
        if (isalpha(text[i]))
            copy[kept++] = (char)tolower(text[i]);
    copy[kept] = '\0';
    return copy;
}

Word *words_add(Word *list, const char *text)
{
    int order = list ? strcmp(text, list->text) : -1;
    if (order < 0) {
        Word *head = malloc(sizeof(Word));
        *head = (Word){strdup(text), 1, list};
        return head;
    }
    if (order == 0)
        list->count++;
    else
        list->next = words_add(list->next, text);
    return list;
}

Word *words_remove(Word *list, const char *text)
{
    if (!list)
        return NULL;
    Word *rest = list->next;
    if (strcmp(list->text, text) != 0) {
        list->next = words_remove(rest, text);
        return list;
    }
    list->next = NULL;
    words_free(list);
    return rest;
}

char *words_join(const Word *list, const char *between)
{
    if (!list || !list->next)
        return strdup(list ? list->text : "");
    char *rest = words_join(list->next, between);
    char *all = malloc(strlen(list->text) + strlen(between) + strlen(rest) + 1);
    stpcpy(stpcpy(stpcpy(all, list->text), between), rest);
    free(rest);
    return all;
}

void words_free(Word *list)
{
    if (list) {
        words_free(list->next);
        free(list->text);
        free(list);
    }
}
