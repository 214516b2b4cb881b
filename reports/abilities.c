#include "reports/abilities.h"

#include <fnmatch.h>
#include <stdlib.h>

enum who { ANYONE, ORDINARY_USER, COMPAT_PROGRAM };
enum { CAUSES_NAMED = 3 };

/* A cell belongs to the first that is for its kind and has a pattern for its id. */
static const struct ability {
	enum who who;
	const char *title, *patterns[4];
	/* Its perf route shows only how perf would set it up. */
	bool kernel_route_only;
} abilities[] = {
	{ ANYONE, "Count events in a program", { "count.*", "group.*", "ioctl.*", "open.*" } },
	{ ANYONE, "Sample a program", { "sample.*", "overflow.*", "ring.*" } },
	{ ANYONE, "Follow a program's threads, children and mappings", { "sideband.*" } },
	{ ANYONE, "Sample call graphs", { "callchain.*" } },
	{ ANYONE, "Record and report with perf's defaults", { "tool.*", "limits.*" } },
	{ ANYONE, "Profile the kernel, with its symbols", { "kallsyms.*" } },
	{ ANYONE, "Profile whole CPUs", { "cpu.*" } },
	{ ANYONE, "Profile a container", { "cgroup.*", "namespace.*" } },
	{ ANYONE, "Use hardware counters", { "pmu.*" } },
	{ ANYONE, "Use hardware breakpoints", { "breakpoint.*" } },
	{ ANYONE, "Record a hardware trace", { "aux.output-regs" }, true },
	{ ANYONE, "Trace system calls", { "syscall.*" } },
	{ ANYONE, "Use tracepoints", { "tracepoint.*" } },
	{ ANYONE, "Probe a program or a library", { "uprobe.*" } },
	{ ANYONE, "Probe the kernel", { "kprobe.*" } },
	{ ANYONE, "Attach BPF programs to events", { "bpf.*" } },
	{ ANYONE, "Rely on the kernel's limits on who may profile", { "permit.*", "sysctl.*" } },
	{ ANYONE, "Use perf events in other ways", { "*" } },
	{ ORDINARY_USER,
	  "Count events as an ordinary user",
	  { "count.*", "group.*", "ioctl.*", "open.*" } },
	{ ORDINARY_USER,
	  "Sample a program as an ordinary user",
	  { "sample.*", "overflow.*", "ring.*", "sideband.*" } },
	{ ORDINARY_USER, "Sample call graphs as an ordinary user", { "callchain.*" } },
	{ ORDINARY_USER, "Use perf's defaults as an ordinary user", { "tool.*", "limits.*" } },
	{ ORDINARY_USER, "Use perf events in other ways as an ordinary user", { "*" } },
	{ COMPAT_PROGRAM, "Trace 32-bit programs", { "syscall.*", "tracepoint.*" } },
	{ COMPAT_PROGRAM, "Sample call graphs of 32-bit programs", { "callchain.*" } },
	{ COMPAT_PROGRAM, "Probe 32-bit programs", { "uprobe.*" } },
	{ COMPAT_PROGRAM, "Count and sample 32-bit programs", { "*" } },
};

enum { ABILITIES = sizeof(abilities) / sizeof(abilities[0]) };

struct tally {
	size_t verdicts[VERDICTS];
	/* A set. */
	json_t *causes;
	const char *skipped;
};

static bool covers(const struct ability *ability, const struct result *result)
{
	const enum who who = result->axes.abi == ABI_COMPAT		      ? COMPAT_PROGRAM :
			     result->axes.privilege == PRIVILEGE_UNPRIVILEGED ? ORDINARY_USER :
										ANYONE;

	if (ability->kernel_route_only && result->axes.route != ROUTE_KERNEL)
		return false;
	for (size_t i = 0; ability->who == who && i < 4 && ability->patterns[i]; i++)
		if (fnmatch(ability->patterns[i], result->id, 0) == 0)
			return true;
	return false;
}

static void add_to(struct tally *tally, const struct result *result)
{
	tally->verdicts[result->verdict]++;
	if (result->verdict == VERDICT_SKIP)
		tally->skipped = result->evidence[0];
	for (size_t i = 0; i < result->cause_count; i++)
		json_object_set_new(tally->causes, result->causes[i], json_null());
}

static void put_causes(FILE *out, json_t *causes)
{
	const json_t *unused;
	const char *id;
	size_t named = 0;

	json_object_foreach(causes, id, unused)
		if (named++ < CAUSES_NAMED)
			fprintf(out, "%s%s", named == 1 ? "; see " : ", ", id);
	if (named > CAUSES_NAMED)
		fprintf(out, " and %zu more", named - CAUSES_NAMED);
}

/* Only a pass earns the tick. What is right as far as it is allowed works in part. */
static enum mark mark_of(const struct tally *tally, size_t tried)
{
	const size_t passed = tally->verdicts[VERDICT_PASS];

	if (passed == tried)
		return tried ? MARK_DONE : MARK_NONE;
	return passed && passed + tally->verdicts[VERDICT_BLOCKED] == tried ? MARK_PARTLY :
									      MARK_TO_DO;
}

/* A skip is never passed over in silence. */
static void add_item(json_t *items, const char *title, const struct tally *tally)
{
	const size_t passed = tally->verdicts[VERDICT_PASS],
		     skipped = tally->verdicts[VERDICT_SKIP];
	const size_t tried = passed + tally->verdicts[VERDICT_FAIL] +
			     tally->verdicts[VERDICT_BLOCKED] + tally->verdicts[VERDICT_ERROR];
	struct capture note;

	if (!tried && !skipped)
		return;
	capture_begin(&note);
	if (tried)
		fprintf(note.page.out, "%zu of %zu pass", passed, tried);
	else
		fprintf(note.page.out, "not checked here: %s", tally->skipped);
	if (tried && skipped)
		fprintf(note.page.out, ", %zu skipped", skipped);
	put_causes(note.page.out, tally->causes);
	item_add(items, (struct item){ mark_of(tally, tried), title, capture_end(&note) });
	free(note.text);
}

json_t *abilities_list(const struct report *report)
{
	struct tally tallies[ABILITIES];
	json_t *items = json_array();

	for (size_t i = 0; i < ABILITIES; i++)
		tallies[i] = (struct tally){ .causes = json_object() };
	for_each_result(result, report) {
		size_t i = 0;

		while (i + 1 < ABILITIES && !covers(&abilities[i], result))
			i++;
		add_to(&tallies[i], result);
	}
	for (size_t i = 0; i < ABILITIES; i++) {
		add_item(items, abilities[i].title, &tallies[i]);
		json_decref(tallies[i].causes);
	}
	return items;
}
