#include "cases/sample/judge.h"

#define OF_PARENT (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID)

static uint64_t stream_of_child(struct check *c, struct event *event)
{
	struct origin truth = { .id = id_of_event(c, event), .earliest = clock_ns(CLOCK_REALTIME) };
	const struct sample *sample;
	struct walker child;

	start_walker(c, &child);
	take_records(c, event);
	truth.pid = truth.tid = child.load.pid;
	sample = sample_one_step(c, &child, event);
	truth.latest = clock_ns(CLOCK_REALTIME);
	judge_origin(c, &sample_field_wrong, OF_PARENT, sample, &truth);
	EXPECT(c, &sample_field_wrong, sample->stream_id > sample->id,
	       "a child's sample has the stream id %" PRIu64
	       ", which is not newer than its parent's id %" PRIu64,
	       sample->stream_id, sample->id);
	return sample->stream_id;
}

static void through_kernel(struct check *c)
{
	struct event event, uninherited;
	uint64_t first;

	/* The kernel may swap the events of two tasks, if one has inherited all of the other's. */
	open_event(c, &uninherited, PLAIN_REQUEST);
	watch_next_program(c, &event,
			   REQUEST(0, SOFTWARE(PAGE_FAULTS), USER_ONLY, .sample_period = 1,
				   .sample_type = OF_PARENT | PERF_SAMPLE_STREAM_ID,
				   .use_clockid = 1, .clockid = CLOCK_REALTIME));
	first = stream_of_child(c, &event);
	EXPECT(c, &sample_field_wrong, stream_of_child(c, &event) != first,
	       "two children have the same stream id");
	check_measured(
		c,
		"two children's samples had their parent's id and clock, and pids and stream ids of their own");
}

CASE(sample_inherited_id) = {
	.id = "sample.inherited-id",
	.summary = "A child's samples have its parent's id and its own stream",
	.like = "perf record --sample-identifier sh -c PROGRAM",
	.kernel = through_kernel,
	.unprivileged = true,
};
