# scripts/packages.txt lists what each target needs.

PACKAGES = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' scripts/packages.sh

# A plain build installs nothing, but names all that is missing before the compiler trips on it.
$(OBJECTS) $(RUNNER_OBJECTS): | $(BUILD)/packages-found

$(BUILD)/packages-found: scripts/packages.txt
	@$(PACKAGES) check build
	@mkdir -p $(@D) && touch $@

# These goals install, and then build in a sub-make, which is still parallel. Side by side with
# another goal they would race for the package manager and for the same objects.
ifneq ($(filter bench bench-scale clean grade lint test test-sanitize,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
