# "make deps GOAL..." installs the Debian packages of those goals alone.
# A goal names its packages in PACKAGES_GOAL, here or in its own makefile.

LIBRARIES := libc6-dev libdw-dev libelf-dev libtraceevent-dev libjansson-dev libarchive-dev zlib1g-dev
STATIC_LIBRARIES := $(LIBRARIES) liblzma-dev libbz2-dev libzstd-dev liblz4-dev nettle-dev libacl1-dev
SYSROOT_PACKAGES := $(STATIC_LIBRARIES) $(if $(filter unit-programs,$(MAKECMDGOALS)),libcmocka-dev)

# For a static build of each architecture in $(1). Another machine's libraries go in a sysroot.
static_packages = $(foreach arch,$(1),$(COMPAT_PACKAGES_$(arch)) \
	$(if $(filter $(HOST_ARCH),$(arch)),gcc $(STATIC_LIBRARIES),gcc-$(subst _,-,$(call triplet,$(arch)))))

PACKAGES_all := gcc $(LIBRARIES) $(COMPAT_PACKAGES_$(HOST_ARCH))
PACKAGES_static := $(call static_packages,$(TARGET))
# Without qemu-user, only an Intel CPU can check perf's Intel PT set-up.
PACKAGES_run := $(PACKAGES_all) linux-perf qemu-user-static
PACKAGES_test := $(PACKAGES_run) $(PACKAGES_static) libcmocka-dev libseccomp-dev jq perl bsdutils \
	libcap2-bin strace libxml2-utils python3-junitparser python3-jsonschema cmark-gfm \
	chromium chromium-driver curl poppler-utils
CROSS_TEST_PACKAGES := qemu-user-static binutils jq perl bsdutils
PACKAGES_test-cross := $(call static_packages,$(FOREIGN_TARGETS)) $(CROSS_TEST_PACKAGES)
$(foreach arch,$(FOREIGN_TARGETS), \
	$(eval PACKAGES_test-cross-$(arch) := $(call static_packages,$(arch)) $(CROSS_TEST_PACKAGES)))
PACKAGES_lint := $(PACKAGES_all) libcmocka-dev libseccomp-dev clang-format clang-tidy shellcheck
PACKAGES_format := clang-format
PACKAGES_bench = $(PACKAGES_lab) time
PACKAGES_soak = $(PACKAGES_lab)

# Whatever needs a package has this as an order-only prerequisite.
DEPS := $(filter deps,$(MAKECMDGOALS)) $(if $(SYSROOT),sysroot)
GOALS_BESIDE_DEPS := $(or $(filter-out deps,$(MAKECMDGOALS)),all)

.PHONY: deps
deps:
	@scripts/install-packages.sh $(sort $(foreach goal,$(GOALS_BESIDE_DEPS),$(PACKAGES_$(goal))))
