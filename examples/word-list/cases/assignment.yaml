title: A list of words
header: words.h
sources: [words.c]
