#include "cases/bpf/steps.h"
#include "cases/ring/steps.h"

#include <elf.h>

/* How far the program counter is from the end of the registers, with which the context begins. */
static int pc_from_end(struct check *c, const struct arch *arch)
{
	if (arch->elf_machine == EM_X86_64)
		return 5 * sizeof(uint64_t);
	if (arch->elf_machine == EM_AARCH64)
		return 2 * sizeof(uint64_t);
	check_skip(c, "perfcheck does not know a program's registers for this architecture");
}

static void through_kernel(struct check *c)
{
	const int end = bpf_accepted(c, bpf_sample_period_offset(), "reading a sample");
	const int notes = bpf_make_notes(c);
	struct walker walker;
	struct event faults;

	start_walker(c, &walker);
	open_event(c, &faults, STEPS(&walker, 1));
	control_event(
		c, &faults, PERF_EVENT_IOC_SET_BPF,
		HANDLER(c, INSNS_BEGIN(notes),
			INSN_LOAD(BPF_DW, 0, R_CONTEXT, end - pc_from_end(c, walker.load.arch)),
			INSN_NOTE(0, 0), INSNS_RETURN(0)));
	walk(c, &walker, 1);
	EXPECT_EQ(c, &bpf_wrong, bpf_read_notes(c, notes).words[0], walker.truth.ip,
		  "the program counter that a program saw is not the instruction that faulted");
	check_measured(c, "a program read the address of the instruction that faulted");
}

CASE(bpf_registers) = {
	.id = "bpf.registers",
	.summary = "A program sees the registers of the sample",
	.like = "bpftrace -e 'software:page-faults:1 { @[reg(\"ip\")] = count() }'",
	.kernel = through_kernel,
	.needs = NEEDS(&need_bpf),
};
