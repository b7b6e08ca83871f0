# The files that `cgrade init` and `cgrade handout` carry inside the program.

$(BUILD)/grader/author/init.o: $(wildcard grader/author/template/*)
$(BUILD)/grader/author/portable.o: grader/author/portable/driver.c
