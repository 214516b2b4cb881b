#include "cases/uprobe/probed.h"

#include "cases/known_arch.h"
#include "probes/pmu.h"

struct symbol find_symbol(struct check *c, const struct workload *load, const char *name)
{
	struct symbol found;

	require_known_arch(c, load);
	skip_without_uprobes(c, load);
	find_functions(c, load, name, &found, 1);
	return found;
}

/* @rest follows the function's offset in the definition. */
static struct request define_at(struct check *c, const struct workload *load, char type,
				const char *function, const char *rest, struct tracepoint *format)
{
	define_probe(c, &uprobe_bookkeeping, UPROBE, type, PROBE_NAME(c),
		     FORMAT("%s:%#" PRIx64 "%s", load->path, find_symbol(c, load, function).offset,
			    rest));
	SETUP(c, tracepoint_load(format, PROBE_NAME(c)));
	return REQUEST(load->pid, TRACEPOINT(format->id), USER_ONLY, .sample_period = 1,
		       .sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_RAW);
}

struct request probe_function(struct check *c, const struct workload *load, char type,
			      const char *function, const char *arguments,
			      struct tracepoint *format)
{
	return define_at(c, load, type, function, FORMAT(" %s", arguments), format);
}

struct request probe_with_semaphore(struct check *c, const struct workload *load,
				    const char *function, struct tracepoint *format)
{
	return define_at(c, load, 'p', function,
			 FORMAT("(%#" PRIx64 ")", find_symbol(c, load, "probed_semaphore").offset),
			 format);
}

struct request probe_by_pmu(struct check *c, const struct workload *load, const char *function,
			    uint64_t config)
{
	struct pmu pmu;

	SETUP(c, pmu_find("uprobe", &pmu));
	return REQUEST(load->pid, .type = pmu.type, .config = config, USER_ONLY, .sample_period = 1,
		       .sample_type = PERF_SAMPLE_IP, .uprobe_path = (uintptr_t)load->path,
		       .probe_offset = find_symbol(c, load, function).offset);
}

void run_probed(struct check *c, struct workload *load, struct probed_truth *truth)
{
	RUN_WORKLOAD(c, load, 0, truth);
	EXPECT_EQ(c, &uprobe_miscount, truth->intact, PROBED_CALLS,
		  "probed calls came back with wrong results");
}
