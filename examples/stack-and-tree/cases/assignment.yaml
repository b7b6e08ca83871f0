title: A stack and a search tree
header: lab.h
sources: [stack.c, tree.c]
