# Grades FOLDER/STUDENTS/ as a course would without cgrade. The suite is compiled once.

RUNS := $(wildcard $(FOLDER)/$(STUDENTS)/*)
MEMCHECK := valgrind -q --trace-children=yes --leak-check=full

.PHONY: native valgrind $(RUNS)

native valgrind: $(RUNS)
valgrind: UNDER := $(MEMCHECK)

$(FOLDER)/suite.o: $(FOLDER)/suite.c
	gcc -O0 -g -w -Ireference -c -o $@ $<

$(RUNS): $(FOLDER)/suite.o
	gcc -O0 -g -Ireference -o $(FOLDER)/rival-$(@F) $@/magic_square.c $< -lcriterion -lm
	$(UNDER) $(FOLDER)/rival-$(@F) --jobs 1 --quiet 2>$(FOLDER)/rival-$(@F).log
