/* The kernel route: what the raw tracepoints hold. */
#include "cases/syscall/judge.h"
#include "probes/sample.h"

static uint64_t widened(uint64_t value, bool by_sign)
{
	return by_sign ? (uint64_t)(int32_t)value : value;
}

static void judge_traced_call(struct check *c, const struct made_call *made,
			      const struct traced_call *traced, const struct trace_terms *terms)
{
	/* A 32-bit kernel widens nothing, but its result is a signed field and is read as one. */
	const bool wide = terms->kernel_word_size == 8;
	const bool signed_arguments = wide && terms->arch->sign_extends_arguments;
	const bool signed_result = !wide || terms->arch->sign_extends_results;
	const char *name = made_call_name(c->axes.abi == ABI_COMPAT, made);

	EXPECT_EQ(c, &syscalls_wrong, traced->number, made->number,
		  "sys_enter has the wrong number for %s", name);
	for (int i = 0; i < SYSCALL_ARGUMENTS; i++)
		EXPECT_EQ(c, &syscalls_wrong, traced->arguments[i],
			  widened(made->arguments[i], signed_arguments),
			  "sys_enter has the wrong argument %d for %s", i + 1, name);
	if (terms->has_abi_word)
		EXPECT_EQ(c, &syscalls_wrong, traced->abi, sample_abi_of(terms->arch),
			  "the sample of %s has the wrong ABI word", name);
	EXPECT_EQ(c, &syscalls_wrong, traced->exits, 1,
		  "%s has the wrong number of sys_exit samples", name);
	EXPECT_EQ(c, &syscalls_wrong, traced->exit_number, made->number,
		  "sys_exit has the wrong number for %s", name);
	EXPECT_EQ(c, &syscalls_wrong, traced->result, widened(made->result, signed_result),
		  "sys_exit has the wrong result for %s", name);
}

void judge_traced_calls(struct check *c, const struct syscalls_truth *truth,
			const struct trace_terms *terms, const struct traced_call *calls,
			size_t count)
{
	unsigned int fits[MOST_JUDGED_CALLS] = { 0 };
	size_t start;

	count = count < MOST_JUDGED_CALLS ? count : MOST_JUDGED_CALLS;
	for (size_t i = 0; i < count; i++)
		for (int j = 0; j < SYSCALLS_MADE; j++)
			fits[i] |= (unsigned int)(calls[i].number == truth->calls[j].number) << j;
	start = find_made_calls(fits, count);
	EXPECT(c, &syscalls_wrong, count - start >= SYSCALLS_MADE,
	       "sys_enter fired for only %zu of the workload's %d calls", count - start,
	       SYSCALLS_MADE);
	for (int j = 0; j < SYSCALLS_MADE; j++) {
		size_t times = 0;

		judge_traced_call(c, &truth->calls[j], &calls[start + j], terms);
		for (size_t i = 0; i < count; i++)
			times += fits[i] >> j & 1;
		EXPECT_EQ(c, &syscalls_wrong, times, 1,
			  "sys_enter fired more than once for one call");
	}
	check_measured(c, "%d %s calls traced with the right numbers, six arguments%s",
		       SYSCALLS_MADE, terms->arch->name,
		       terms->has_abi_word ? ", results and ABI word" : " and results");
}
