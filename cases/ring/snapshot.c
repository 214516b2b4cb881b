#include "cases/ring/judge.h"

enum { EACH = 3 };

/* As a flight recorder does it: pause, read the newest first, and resume. */
static void through_kernel(struct check *c)
{
	struct walker walker;
	struct event event;

	start_walker(c, &walker);
	open_event(c, &event, EACH_STEP(&walker, .write_backward = 1));
	map_read_only_ring(c, &event, 1);
	for (uint64_t taken = 1; taken <= 2; taken++) {
		const uint64_t newest = walk(c, &walker, EACH) + EACH - 1;

		control_event(c, &event, PERF_EVENT_IOC_PAUSE_OUTPUT, 1);
		EXPECT_EQ(c, &ring_contents_wrong, (uint32_t)-ring_head(&event.ring),
			  taken * EACH * STEP_RECORD_SIZE, "data_head at snapshot %" PRIu64, taken);
		judge_steps(c, &ring_contents_wrong, &walker,
			    peek_records(c, &event, ring_head(&event.ring),
					 (uint64_t)EACH * STEP_RECORD_SIZE),
			    newest, -1, EACH);
		control_event(c, &event, PERF_EVENT_IOC_PAUSE_OUTPUT, 0);
	}
	check_measured(c, "two snapshots each began with the %d newest samples", EACH);
}

CASE(ring_snapshot) = {
	.id = "ring.snapshot",
	.summary = "A read-only ring goes on after a snapshot",
	.like = "perf record --overwrite --switch-output PROGRAM",
	.kernel = through_kernel,
};
