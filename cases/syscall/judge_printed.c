/* The perf route: what perf trace prints. */
#include "cases/syscall/judge.h"
#include "probes/perf_text.h"

#include <string.h>

enum { NAMES_SIZE = 192 };

/* Lists the workload's calls, by their names in one ABI, as far as @calls has them. Returns how
 * many. */
static int list_names(const struct syscalls_truth *truth, bool compat,
		      const struct printed_call *calls, size_t count, char list[NAMES_SIZE])
{
	int found = 0;

	list[0] = '\0';
	for (int j = 0; j < SYSCALLS_MADE; j++) {
		const char *name = made_call_name(compat, &truth->calls[j]);
		size_t i = 0;

		while (calls && i < count && strcmp(calls[i].name, name) != 0)
			i++;
		if (!calls || i < count)
			text_append(list, NAMES_SIZE, "%s%s", found++ ? " " : "", name);
	}
	return found;
}

void judge_printed_calls(struct check *c, const struct syscalls_truth *truth,
			 const struct arch *arch, char *text)
{
	const bool compat = c->axes.abi == ABI_COMPAT, narrow = arch->word_size == 4;
	char made[NAMES_SIZE], mistaken[NAMES_SIZE], present[NAMES_SIZE], printed[NAMES_SIZE] = "";
	struct printed_call calls[MOST_JUDGED_CALLS] = { 0 };
	unsigned int fits[MOST_JUDGED_CALLS] = { 0 };
	size_t count = 0, start;

	for (; count < MOST_JUDGED_CALLS - SYSCALLS_MADE && perf_text_call(&text, &calls[count]);
	     count++)
		for (int j = 0; j < SYSCALLS_MADE; j++)
			if (strcmp(calls[count].name, made_call_name(compat, &truth->calls[j])) ==
			    0)
				fits[count] |= 1U << j;
	start = find_made_calls(fits, count);
	for (size_t i = start; i < start + SYSCALLS_MADE && i < count; i++)
		TEXT_ADD(printed, "%s%s", i > start ? " " : "", calls[i].name);
	list_names(truth, compat, NULL, 0, made);

	/* Most are enough: perf drops a call that it takes for one which this kernel lacks. */
	if (strcmp(printed, made) != 0 &&
	    list_names(truth, !compat, calls, count, mistaken) > SYSCALLS_MADE / 2)
		EXPECT_TEXT(
			c, narrow ? &perf_compat_table : &perf_native_table, mistaken, made,
			"perf trace printed the names that the workload's numbers have in the %s table",
			narrow ? "64-bit" : "32-bit");
	/* No tracepoint has the name of mmap2: a 32-bit kernel calls its own mmap_pgoff. */
	if (narrow && list_names(truth, compat, calls, count, present) == SYSCALLS_MADE - 1 &&
	    !strstr(present, "mmap2"))
		EXPECT_TEXT(c, &perf_compat_omitted, present, made,
			    "perf trace printed the other calls, and no word of what it left out");
	EXPECT_TEXT(c, &perf_trace_wrong, printed, made,
		    "perf trace did not print the calls that the workload made");
	for (size_t j = 0; j < SYSCALLS_MADE; j++)
		for (size_t i = 0; i < truth->calls[j].numeric_arguments; i++)
			EXPECT_EQ(c, &perf_trace_wrong, calls[start + j].arguments[i],
				  truth->calls[j].arguments[i],
				  "perf trace printed the wrong argument %zu for %s", i + 1,
				  calls[start + j].name);
	check_measured(c, "perf trace printed %s, with the right arguments", made);
}
