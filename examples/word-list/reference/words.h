/* The functions to hand in, in a file named words.c. */
#ifndef WORDS_H
#define WORDS_H

/* A list is in strcmp() order, with each word once. Nodes and their texts are from malloc. */
typedef struct Word {
    char *text;
    int count;
    struct Word *next;
} Word;

/* The letters of text, in lower case, in a string from malloc. */
char *normalise(const char *text);

/* Adds one to the count of text, or inserts a copy of it with a count of 1. Returns the head. */
Word *words_add(Word *list, const char *text);

/* Unlinks and frees the node of text, if there is one. Returns the head. */
Word *words_remove(Word *list, const char *text);

/* The words, with `between` between each two, in a string from malloc. */
char *words_join(const Word *list, const char *between);

void words_free(Word *list);

#endif
