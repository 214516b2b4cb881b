# make test, make test-cross, make soak, make bench

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TEST_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c))
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: test test-cross unit-programs soak bench

$(BUILD)/tests/unit/test_%: $(call objects,tests/unit/test_%.c tests/unit/support.c) \
		$(filter-out $(call objects,runner/main.c),$(OBJECTS))
	@mkdir -p $(@D)
	$(QUIET)$(LINK) -o $@ $^ $(LDLIBS) -lcmocka

$(BUILD)/tests/unit/test_judge_syscall: private LDLIBS += -Wl,--wrap=syscall_name,--wrap=syscall_number

$(BUILD)/tests/tools/%: $(call objects,tests/tools/%.c)
	@mkdir -p $(@D)
	$(QUIET)$(LINK) -o $@ $^ -lseccomp -lpthread

# The real runner, with cases that misbehave in place of the real ones.
$(BUILD)/tests/misbehaving: $(call objects,$(wildcard tests/misbehaving/*.c)) \
		$(filter-out $(call objects,$(CASE_SOURCES)),$(OBJECTS))
	@mkdir -p $(@D)
	$(QUIET)$(LINK) -o $@ $^ $(LDLIBS)

unit-programs: $(UNIT_TESTS) $(BUILD)/perfcheck
	@:

test: unit-programs static $(TEST_TOOLS) $(BUILD)/tests/misbehaving
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized VARIANT='$(SANITIZERS)' unit-programs
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/generic ARCH_FOLDER=generic all
	@CMOCKA_MESSAGE_OUTPUT=TAP BUILD=$(abspath $(BUILD)) TARGET=$(TARGET) prove --exec '' \
		$(UNIT_TESTS) $(UNIT_TESTS:$(BUILD)/%=$(BUILD)/sanitized/%) tests/cli/*.t

# Every architecture but this machine's own, or one alone: "make test-cross-s390x".
test-cross: $(FOREIGN_TARGETS:%=test-cross-%)

test-cross-%: | $(DEPS)
	@$(MAKE) $(call for_target,$*) unit-programs
	@tests/cross.sh $(BUILD)/$* qemu-$(QEMU_$*)-static $(call sysroot,$*)

soak: $(BUILD)/perfcheck $(BUILD)/tests/misbehaving $(TEST_TOOLS) lab-static-amd64 lab-static-arm64
	@RUNS=200 BUILD=$(abspath $(BUILD)) prove --exec '' --timer tests/cli/steady.t tests/cli/kills.t \
		tests/cli/starved.t
	@RUNS=20 BUILD=$(abspath $(BUILD)) prove --exec '' --timer tests/soak/guests.t

bench: $(BUILD)/perfcheck $(TEST_TOOLS) lab-static-amd64
	@scripts/bench.sh $<

.SECONDARY:
-include $(wildcard $(BUILD)/obj/tests/*/*.d)
