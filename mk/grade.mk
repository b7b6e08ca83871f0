# `make grade` grades submissions/ into reports/; GRADE_OPTIONS goes to `cgrade grade`.
# `make demo` shows the reference solution at work.

.PHONY: grade demo

grade:
	@$(PACKAGES) install build grade
	@test -x $(BUILD)/cgrade || echo 'Building $(BUILD)/cgrade'
	@$(MAKE) $(IN_PARALLEL) --silent all
	$(BUILD)/cgrade grade $(GRADE_OPTIONS)

demo: $(BUILD)/demo
	@$<

$(BUILD)/demo: reference/demo.c reference/magic_square.c reference/magic_square.h
	@mkdir -p $(@D)
	@$(CC) -std=c11 $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^)
