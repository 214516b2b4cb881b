# make install, uninstall, deb, release, test-packages

PREFIX ?= /usr/local
# The architectures whose kernels the installed "perfcheck boot" can start. May be empty.
GUESTS ?= $(HOST_ARCH)

VERSION := $(shell sed -n 's/.*PERFCHECK_VERSION "\(.*\)"/\1/p' runner/version.h)
MANUAL := README.md CHANGELOG.md LICENSE $(sort $(shell find docs examples -type f))
SOURCE_TREE := Makefile README.md CHANGELOG.md LICENSE .ci .clang-format .clang-tidy \
	arch cases docs examples packaging probes reports runner scripts tests

PACKAGES_install := $(PACKAGES_all) $(call static_packages,$(GUESTS))
PACKAGES_deb := $(call static_packages,$(HOST_ARCH)) build-essential debhelper
PACKAGES_release := $(call static_packages,$(TARGETS))
PACKAGES_test += ansible-core bash-completion lava-common man-db python3-jsonschema
PACKAGES_lint += yamllint
# One foreign archive beside this machine's own shows that a sysroot's notices are found too.
TESTED_RELEASES := $(HOST_ARCH) $(firstword $(filter-out $(HOST_ARCH),arm64 amd64))
PACKAGES_test-packages := $(PACKAGES_run) $(PACKAGES_deb) $(call static_packages,$(TESTED_RELEASES)) \
	apt-utils autopkgtest jq libseccomp-dev lintian perl python3-jsonschema

.PHONY: install uninstall deb release test-packages

# "make static" builds TARGET's program too, and two makes must not do that at once.
static-for-%: | $(DEPS) $(filter static,$(MAKECMDGOALS))
	@$(MAKE) $(call for_target,$*) all

installed = "$(DESTDIR)$(PREFIX)/$(1)"

install: $(BUILD)/perfcheck $(GUESTS:%=static-for-%)
	@install -D $< $(call installed,bin/perfcheck)
	@for target in $(GUESTS); do \
		install -D $(BUILD)/$$target/perfcheck $(call installed,lib/perfcheck/$$target/perfcheck) || exit; \
	done
	@install -Dm644 packaging/perfcheck.1 $(call installed,share/man/man1/perfcheck.1)
	@install -Dm644 packaging/completion.bash $(call installed,share/bash-completion/completions/perfcheck)
	@install -Dm644 docs/report.schema.json $(call installed,share/perfcheck/report.schema.json)
	@for file in $(MANUAL); do install -Dm644 $$file $(call installed,share/doc/perfcheck/$$file) || exit; done
	@echo Installed in $(call installed,)

uninstall:
	@rm -f $(foreach file,bin/perfcheck share/man/man1/perfcheck.1 \
		share/bash-completion/completions/perfcheck,$(call installed,$(file)))
	@rm -rf $(foreach folder,lib share share/doc,$(call installed,$(folder)/perfcheck))

# The same files give the same bytes, whoever packs them and when.
RELEASE_DATE = $(shell sed -n '/^ -- /{s/.*>  //p;q}' packaging/debian/changelog)
PACK = tar --create --use-compress-program='gzip -9n' --format=gnu --sort=name \
	--mtime='$(RELEASE_DATE)' --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX

deb: | $(DEPS)
	@[ "$$(dpkg-parsechangelog -l packaging/debian/changelog -S Version)" = $(VERSION) ] || \
		{ echo 'packaging/debian/changelog has no entry for $(VERSION).' >&2; exit 1; }
	@rm -rf $(BUILD)/deb
	@mkdir -p $(BUILD)/deb/perfcheck-$(VERSION)
	@cp -R $(SOURCE_TREE) packaging/debian $(BUILD)/deb/perfcheck-$(VERSION)
	@cd $(BUILD)/deb/perfcheck-$(VERSION) && \
		env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u TARGET -u GUESTS dpkg-buildpackage --no-sign
	@ls $(BUILD)/deb/*.deb

RELEASE := $(BUILD)/release
STAGE = $(BUILD)/$*/stage/perfcheck-$(VERSION)-static

# Unpacked in one place, the archives give the layout in which "boot" and the playbook look.
archive-for-%: static-for-% new-release
	@rm -rf $(STAGE)
	@install -D $(BUILD)/$*/perfcheck $(STAGE)/$*/perfcheck
	@packaging/notices.sh $(VERSION) $* $(BUILD)/$*/perfcheck.map $(call sysroot,$*) >$(STAGE)/$*/NOTICES
	@cp --parents $(MANUAL) $(STAGE)
	@cp packaging/perfcheck.1 packaging/completion.bash $(STAGE)
	@$(PACK) -f $(RELEASE)/perfcheck-$(VERSION)-$*.tar.gz -C $(dir $(STAGE)) $(notdir $(STAGE))

.PHONY: new-release
new-release:
	@rm -f $(RELEASE)/perfcheck-*.tar.gz $(RELEASE)/SHA256SUMS
	@mkdir -p $(RELEASE)

release: new-release $(TARGETS:%=archive-for-%)
	@$(PACK) -f $(RELEASE)/perfcheck-$(VERSION)-source.tar.gz \
		--transform='s,^,perfcheck-$(VERSION)/,S' $(SOURCE_TREE)
	@cd $(RELEASE) && sha256sum *.tar.gz >SHA256SUMS
	@ls $(RELEASE)/*

test-packages: $(BUILD)/perfcheck $(TESTED_RELEASES:%=static-for-%) $(TEST_TOOLS) $(BUILD)/tests/misbehaving
	@BUILD=$(abspath $(BUILD)) TARGET=$(HOST_ARCH) RELEASES='$(TESTED_RELEASES)' \
		prove --exec '' --timer tests/packages/*.t
