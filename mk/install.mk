# `make install` and `make uninstall` honour PREFIX and DESTDIR. `make dist` and `make deb` write
# packages into build/. docs/installing.md says which to use.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*CGRADE_VERSION "\(.*\)"/\1/p' grader/base/version.h)
DEB_MAINTAINER ?= Local build <root@localhost>

.PHONY: install uninstall dist deb

install: $(BUILD)/cgrade $(BUILD)/cgrade.1
	install -D -m 755 $(BUILD)/cgrade "$(DESTDIR)$(INSTALLED_PROGRAM)"
	install -D -m 644 $(BUILD)/cgrade.1 "$(DESTDIR)$(INSTALLED_MANUAL)"

uninstall:
	rm -f "$(DESTDIR)$(INSTALLED_PROGRAM)" "$(DESTDIR)$(INSTALLED_MANUAL)"

# Some shells leave the ~ of PREFIX=~/.local as it is.
INSTALL_ROOT = $(if $(filter ~ ~/%,$(PREFIX)),$(HOME)$(PREFIX:~%=%),$(PREFIX))
INSTALLED_PROGRAM = $(INSTALL_ROOT)/bin/cgrade
INSTALLED_MANUAL = $(INSTALL_ROOT)/share/man/man1/cgrade.1

$(BUILD)/cgrade.1: $(BUILD)/cgrade packaging/manual.sh packaging/cgrade.1.in
	packaging/manual.sh $(BUILD)/cgrade >$@

# Reads names from standard input. The same files always give the same bytes.
PACK = tar --create --file $@ --use-compress-program 'gzip -n' --verbatim-files-from \
    --files-from - --transform 's,^,cgrade-$(VERSION)/,S' --format gnu --mtime @1700000000 \
    --owner 0 --group 0 --numeric-owner --mode u+w,go-w,a+rX

# The tool alone: it holds no assignment's solution, so students may have it. cgrade carries a copy,
# which `cgrade gradescope` puts into its zip. The folders change when a file is removed.
TOOL_FOLDERS := grader mk packaging scripts
TOOL_FILES := $(sort Makefile $(wildcard LICENSE) \
    $(shell find $(TOOL_FOLDERS) -type f ! -name '*[~\#]' ! -name '.*.sw?' ! -path '* *'))

$(BUILD)/cgrade-tool.tar.gz: $(TOOL_FILES) $(sort $(filter-out ./,$(dir $(TOOL_FILES))))
	@mkdir -p $(@D)
	@printf '%s\n' $(TOOL_FILES) | $(PACK)

dist: $(BUILD)/cgrade-$(VERSION).tar.gz $(BUILD)/cgrade-tool-$(VERSION).tar.gz
	@printf 'Wrote %s\n' $^

$(BUILD)/cgrade-tool-$(VERSION).tar.gz: $(BUILD)/cgrade-tool.tar.gz
	@cp $< $@

# In a clone it takes only what git tracks, so that no student's work or marks go along.
.PHONY: $(BUILD)/cgrade-$(VERSION).tar.gz
$(BUILD)/cgrade-$(VERSION).tar.gz:
	@mkdir -p $(@D)
	@if [ -e .git ]; then git -c core.quotePath=false ls-files; else \
	    find . ! -type d ! -path './build/*' ! -path './$(BUILD)/*' \
	        \( ! -path './reports/*' -o -path ./reports/README.md \) -printf '%P\n'; fi >$@.list
	@LC_ALL=C sort $@.list | $(PACK)
	@rm $@.list

deb: $(BUILD)/cgrade $(BUILD)/cgrade.1
	@packaging/deb.sh $(BUILD) $(VERSION) '$(DEB_MAINTAINER)'
