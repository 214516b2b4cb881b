# make lint, make format

C_FILES := $(shell find arch probes reports cases runner tests -name '*.[ch]')
SCRIPTS := .ci/run $(shell find cases packaging scripts tests -name '*.sh' -o -name '*.bash' -o -name '*.t')
TIDY_STAMPS := $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

.PHONY: lint format

lint: $(TIDY_STAMPS) | $(DEPS)
	@clang-format --dry-run --Werror $(C_FILES)
	@shellcheck -x $(SCRIPTS)
	@yamllint --strict -c packaging/yamllint.yaml examples packaging
	@scripts/check-includes.sh
	@echo 'lint: clean'

$(BUILD)/tidy/%.ok: % .clang-tidy $(filter %.h,$(C_FILES)) | $(SYSCALL_TABLES) $(BUILD)/by_hand.inc $(DEPS)
	@mkdir -p $(@D)
	$(QUIET)clang-tidy --quiet $< -- $(LANGUAGE) -I$(BUILD) $(WARNINGS) >$@ 2>&1 || \
		{ cat $@; exit 1; }

format: | $(DEPS)
	@clang-format -i $(C_FILES)
