title: Statistics of a class
sources: [stats.c]
