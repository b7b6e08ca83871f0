# What cgrade carries inside itself for CI services.

$(BUILD)/grader/report/ci_kit.o: $(wildcard grader/report/ci_files/*)
