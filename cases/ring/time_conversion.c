#include "arch/cycle_counter.h"
#include "cases/ring/judge.h"

/* As perf_event_open(2) gives it. */
static uint64_t to_time(const struct perf_event_mmap_page *page, uint64_t cycles)
{
	const uint64_t low = (1ULL << page->time_shift) - 1;

	if (page->cap_user_time_short)
		cycles = page->time_cycles + ((cycles - page->time_cycles) & page->time_mask);
	return page->time_zero + (cycles >> page->time_shift) * page->time_mult +
	       ((cycles & low) * page->time_mult >> page->time_shift);
}

/* The time by the cycle counter. The kernel may change or withdraw its offer at any moment. */
static uint64_t time_now(struct check *c, struct walker *walker, const struct event *event)
{
	const struct perf_event_mmap_page *page = event->ring.control;
	uint64_t cycles, time;
	uint32_t lock;

	/* The page is brought up to date when its task runs. */
	walk(c, walker, 0);
	do {
		lock = __atomic_load_n(&page->lock, __ATOMIC_ACQUIRE);
		if (!page->cap_user_time_zero)
			check_skip(c, "the control page offers no conversion from cycles to time");
		if (!cycle_counter_read(&cycles))
			check_skip(c, "perfcheck cannot read this architecture's cycle counter");
		time = to_time(page, cycles);
		__atomic_thread_fence(__ATOMIC_ACQUIRE);
	} while (__atomic_load_n(&page->lock, __ATOMIC_RELAXED) != lock);
	return time;
}

static void through_kernel(struct check *c)
{
	uint64_t before, after, time;
	struct walker walker;
	struct event event;

	start_walker(c, &walker);
	open_with_ring(c, &event, STEPS(&walker, 1, .sample_type = PERF_SAMPLE_TIME));
	before = time_now(c, &walker, &event);
	time = sample_one_step(c, &walker, &event)->time;
	after = time_now(c, &walker, &event);
	EXPECT(c, &ring_contents_wrong, before <= time && time <= after,
	       "a sample of time %" PRIu64
	       " was taken between cycle counts that convert to %" PRIu64 " and %" PRIu64,
	       time, before, after);
	check_measured(
		c, "a sample's time lay between two converted cycle counts %" PRIu64 " ns apart",
		after - before);
}

CASE(ring_time_conversion) = {
	.id = "ring.time-conversion",
	.summary = "Cycle counts convert to the time of samples",
	.like = "perf test 'Convert perf time to TSC'",
	.kernel = through_kernel,
	.unprivileged = true,
};
