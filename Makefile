# make              build/perfcheck
# make deps GOAL    install the Debian packages that GOAL needs, then make GOAL
# make run          run the whole matrix
# make static       build/TARGET/perfcheck, one self-contained file; TARGET=arm64, say
# make install      and uninstall, deb, release: see docs/install.md
# make test, test-cross, lint, format, bench, clean

all:

BUILD ?= build
include scripts/target.mk

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wno-unused-parameter -Wno-missing-field-initializers $(if $(CI)$(WERROR),-Werror)
# The last makes __u64 a long long on every architecture, as printf formats expect.
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -D__SANE_USERSPACE_TYPES__
COMPILE = $(CC) $(LANGUAGE) -I$(BUILD) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(VARIANT) -MMD -MP
LINK = $(CC) $(CFLAGS) $(VARIANT) $(LDFLAGS)
LDLIBS := -ldw -lelf -ltraceevent -ljansson -larchive -lz $(LIBS_$(ARCH_FOLDER))
# libarchive's xar writer would bring in libxml2 and 30 MiB of ICU.
STATIC_FLAGS := -static -s -Wl,--wrap=dlopen,--gc-sections,--defsym=archive_write_set_format_xar=0
# The map says which libraries' notices go with the program.
STATIC_FLAGS += -Wl,-Map=$(BUILD)/perfcheck.map
STATIC_LINK := -llzma -lbz2 -lzstd -llz4 -lnettle -lacl $(STATIC_LINK_$(FOR))

CASE_SOURCES = $(shell grep -lw ^CASE cases/*/*.c)
SOURCES := $(wildcard arch/*.c arch/*/table.c probes/*.[cS] reports/*.c cases/*.c cases/*/*.c runner/*.c)
objects = $(patsubst %,$(BUILD)/obj/%.o,$(1))
OBJECTS := $(call objects,$(SOURCES))

-include tests/lab/build.mk
include scripts/deps.mk
include probes/workloads/build.mk
include scripts/lint.mk
include tests/build.mk
include packaging/build.mk

.PHONY: all run static clean
.DELETE_ON_ERROR:

all: $(BUILD)/perfcheck

$(BUILD)/perfcheck: $(OBJECTS)
	$(QUIET)$(LINK) -o $@ $(if $(STATIC),$(STATIC_FLAGS)) $^ $(LDLIBS) $(if $(STATIC),$(STATIC_LINK))

$(BUILD)/obj/%.o: % Makefile | $(DEPS)
	@mkdir -p $(@D)
	$(QUIET)$(COMPILE) -c -o $@ $<

$(call objects,cases/by_hand.c): $(BUILD)/by_hand.inc
$(BUILD)/by_hand.inc: scripts/embed-scripts.sh $(wildcard cases/*.sh cases/*/*.sh)
	@mkdir -p $(@D)
	$(QUIET)$^ >$@

# "make V=1" shows the commands.
QUIET = $(if $(V),,@echo '  MAKE    $@';)

# A finding is perfcheck doing its job; only its own failure is make's.
run: $(BUILD)/perfcheck
	@$< all || { status=$$?; [ $$status -eq 1 ] || [ $$status -eq 4 ]; }

# The arguments that make a goal for the architecture $(1), in a folder of its own.
for_target = --no-print-directory STATIC=1 TARGET=$(1) BUILD=$(BUILD)/$(1)

static: | $(DEPS)
	@$(MAKE) $(call for_target,$(TARGET)) all

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d)
