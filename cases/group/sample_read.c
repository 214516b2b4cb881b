#include "cases/group/judge.h"
#include "cases/ring/steps.h"

/* A fault counts as minor when it ends, so by then every member has counted it. */
#define READING(task, format)                                                   \
	REQUEST(task, SOFTWARE(PAGE_FAULTS_MIN), USER_ONLY, .sample_period = 1, \
		.sample_type = PERF_SAMPLE_READ, .read_format = (format))

/* Some clocks count only ticks, so a time may stay 0 unless the actor runs through one. */
static int act_late_fault(uintptr_t count)
{
	act_spin(SPIN_NS);
	return act_fault(count);
}

/* Takes the one sample that is waiting. Its times lie between those of two reads. */
static void sample_fault(struct check *c, struct event *event, const struct actor *actor,
			 act_fn *fault, struct counts *sampled)
{
	const struct perf_event_header *record;
	struct counts before, after;
	struct records records;

	read_counts(c, event, &before);
	SETUP(c, actor_do(actor, fault, 1));
	read_counts(c, event, &after);
	EXPECT(c, &sample_wrong,
	       !ring_drain(&event->ring, &records) && records_next(&records, &record) > 0 &&
		       record->type == PERF_RECORD_SAMPLE && records.position == records.size,
	       "one page fault did not give one sample");
	EXPECT(c, &ring_malformed,
	       !counts_parse(event->request.attr.read_format, (const void *)(record + 1),
			     record->size - sizeof(*record), sampled),
	       "a sample of %u bytes does not hold read_format %#llx", record->size,
	       event->request.attr.read_format);
	free(records.data);
	EXPECT(c, &count_time_wrong,
	       sampled->enabled >= before.enabled && sampled->enabled <= after.enabled,
	       "a sample's time_enabled is %" PRIu64 ", between reads of %" PRIu64 " and %" PRIu64,
	       sampled->enabled, before.enabled, after.enabled);
	EXPECT_EQ(c, &count_time_wrong, sampled->running, sampled->enabled,
		  "a sample's time_running is not its time_enabled");
}

/* The kernel reads a member after it takes the times, so a clock cannot be behind them. */
static void expect_fresh_clock(struct check *c, const struct actor *actor)
{
	struct request request = READING(actor->tid, WHOLE_GROUP);
	struct event leader, clock;
	struct counts sampled;

	request.attr.disabled = 1;
	open_with_ring(c, &leader, request);
	open_event(
		c, &clock,
		request_under(REQUEST(actor->tid, SOFTWARE(TASK_CLOCK), USER_ONLY), leader.fd, 0));
	control_event(c, &leader, PERF_EVENT_IOC_ENABLE, 0);
	sample_fault(c, &leader, actor, act_late_fault, &sampled);
	EXPECT(c, &count_wrong, sampled.of[1].value >= sampled.running,
	       "in a sample, a member's task-clock is %" PRIu64 " after its group ran for %" PRIu64,
	       sampled.of[1].value, sampled.running);
}

static void through_kernel(struct check *c)
{
	struct counts sampled;
	struct group group;
	struct actor actor;
	struct event alone;

	start_actors(c, &actor, 1);
	/* The first time, its own code faults too. */
	SETUP(c, actor_do(&actor, act_late_fault, 1));
	open_group(c, &group, &actor, READING(actor.tid, WHOLE_GROUP));
	map_ring(c, &group.events[0], 1);
	for (int fault = 0; fault < SOME_FAULTS; fault++) {
		sample_fault(c, &group.events[0], &actor, act_fault, &sampled);
		for (int i = 0; i < GROUP_SIZE; i++)
			group.expected[i]++;
		judge_group(c, &group, &sampled, "a group in its leader's sample");
	}

	open_event(c, &alone, READING(actor.tid, PERF_FORMAT_ID | COUNTS_TIMES));
	make_faults(c, &actor, SOME_FAULTS);
	map_ring(c, &alone, 1);
	sample_fault(c, &alone, &actor, act_late_fault, &sampled);
	EXPECT_EQ(c, &count_wrong, sampled.of[0].value, SOME_FAULTS + 1,
		  "a lone event's count in its sample");
	EXPECT_EQ(c, &count_read_wrong, sampled.of[0].id, read_id(c, &alone),
		  "a lone event's id in its sample");
	expect_fresh_clock(c, &actor);
	check_measured(c, "%d samples carried the exact counts, ids and times of %d events",
		       SOME_FAULTS, GROUP_SIZE);
}

CASE(group_sample_read) = {
	.id = "group.sample-read",
	.summary = "A leader's samples carry its members' counts",
	.like = "perf record -c 1 -e '{minor-faults,faults}:Su' PROGRAM",
	.kernel = through_kernel,
};
