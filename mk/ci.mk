# What cgrade carries inside itself for CI services, and the lint of that and of packaging/.

CI_FILES := $(wildcard grader/report/ci_files/*)

$(BUILD)/grader/report/ci_kit.o: $(CI_FILES)
$(BUILD)/grader/report/ci_autograder.o: $(CI_FILES) $(BUILD)/cgrade-tool.tar.gz

ifneq ($(origin FILES),command line)
lint-files: $(patsubst %,$(BUILD)/lint/%.ok,$(filter %.sh,$(CI_FILES)) $(wildcard packaging/*.sh))
endif
