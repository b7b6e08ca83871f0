# `make bench` times cgrade against the compiler alone. bench/main.c has a row for each figure.

.PHONY: bench

bench:
	@$(PACKAGES) install build grade
	@$(MAKE) $(IN_PARALLEL) --silent $(BUILD)/cgrade $(BUILD)/cgrade-bench
	@$(BUILD)/cgrade-bench $(BUILD)/cgrade $(BUILD)/bench $(CORES)

$(BUILD)/cgrade-bench: $(wildcard bench/*.[ch]) $(filter $(BUILD)/grader/base/%,$(OBJECTS))
	$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter-out %.h,$^) $(LIBRARIES)
