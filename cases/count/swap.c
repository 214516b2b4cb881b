#include "cases/count/judge.h"
#include "cases/sideband/judge.h"
#include "probes/record_walk.h"

enum { ANCESTOR, PARENT, CHILD, ACTORS };

struct own_count {
	struct perf_event_header header;
	uint32_t pid, tid;
	uint64_t value;
};

static struct actor cast[ACTORS];

/* The CPU goes straight from the parent to the child, and back. */
static int act_relay(uintptr_t faults)
{
	return actor_do(&cast[CHILD], act_fault, faults);
}

static void relay(struct check *c, unsigned int faults)
{
	SETUP(c, actor_do(&cast[PARENT], act_relay, faults));
}

static void expect_own_count(struct check *c, struct event *event, int actor, struct workload *load,
			     uint64_t faults)
{
	const struct own_count *record;
	struct records records;

	SETUP(c, actor_exec(&cast[actor], load));
	SETUP(c, ring_drain(&event->ring, &records));
	record = records_next_of(&records, PERF_RECORD_READ, sizeof(*record));
	EXPECT(c, &sample_wrong, record, "a task's event ended without a READ record");
	judge_ending(c, event, &record->header);
	EXPECT_EQ(c, &count_wrong, record->value, faults,
		  "a task's own count, after it took turns with a relative");
}

/* Between two tasks with the same inherited events, the kernel swaps them and stops none. */
static void through_kernel(struct check *c)
{
	struct event anchor, shared;
	struct workload load;
	int cpu;

	install_workload(c, &load);
	cpu = start_actors(c, cast, ACTORS);
	/* This keeps the ancestor, whose event writes no record, out of the swapping. */
	open_event(c, &anchor, USER_FAULTS(cast[ANCESTOR].tid));
	open_event(
		c, &shared,
		request_on_cpu(USER_FAULTS(cast[ANCESTOR].tid, .disabled = 1, .inherit = 1,
					   .inherit_stat = 1, .remove_on_exec = 1, ENDING_WITH_ID),
			       cpu));
	map_ring(c, &shared, 1);
	for (int i = PARENT; i < ACTORS; i++)
		SETUP(c, actor_spawn(&cast[i], &cast[i - 1], false));
	relay(c, 1);
	relay(c, 1);
	control_event(c, &shared, PERF_EVENT_IOC_ENABLE, 0);
	relay(c, SOME_FAULTS);
	make_faults(c, &cast[PARENT], 2);
	relay(c, SOME_FAULTS);
	control_event(c, &shared, PERF_EVENT_IOC_DISABLE, 0);
	expect_own_count(c, &shared, CHILD, &load, 2ULL * SOME_FAULTS);
	expect_own_count(c, &shared, PARENT, &load, 2);
	check_measured(c, "a parent and child that took turns on a CPU each kept their own count");
}

CASE(count_swap) = {
	.id = "count.swap",
	.summary = "Relatives that share a CPU keep their counts apart",
	.like = "perf record -s -e page-faults:u taskset -c 0 sh -c 'PROGRAM | PROGRAM'",
	.kernel = through_kernel,
	.since = "5.13",
};
