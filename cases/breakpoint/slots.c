#include "cases/breakpoint/steps.h"

#define WORD(slot) (&watched[(size_t)2 * (slot)])

static void expect_full(struct check *c, const char *when)
{
	EXPECT_TEXT(c, &breakpoint_bookkeeping,
		    errno_name(request_try(&ON_WRITE(watched, .disabled = 1))), "ENOSPC",
		    "one watchpoint too many, %s", when);
}

static void through_kernel(struct check *c)
{
	struct request elsewhere = ON_WRITE(watched);
	struct event events[MOST_SLOTS];
	struct workload load;
	int slots = 1, err;

	start_workload(c, &load, "twins");
	open_event(c, &events[0], ON_WRITE(WORD(0)));
	while (slots < MOST_SLOTS && !event_open(&events[slots], &ON_WRITE(WORD(slots))))
		slots++;
	expect_full(c, FORMAT("after %d", slots));
	for (int i = 0; i < slots; i++)
		write_times(WORD(i), i + 1);
	for (int i = 0; i < slots; i++)
		expect_hits(c, &events[i], i + 1, FORMAT("in slot %d of %d", i + 1, slots));

	elsewhere.pid = load.pid;
	err = request_try(&elsewhere);
	EXPECT(c, &breakpoint_bookkeeping, !err, "another task, with slots of its own, got %s",
	       errno_name(err));
	modify_breakpoint(c, &events[0], BREAKPOINT(RW, WORD(0), 4, USER_ONLY));
	expect_full(c, "after one changed its type");
	event_close(&events[0]);
	err = event_open(&events[0], &ON_WRITE(WORD(0)));
	EXPECT(c, &breakpoint_bookkeeping, !err, "taking a slot that was freed gave %s",
	       errno_name(err));
	write_times(WORD(0), 9);
	expect_hits(c, &events[0], 9, "in a slot that was used before");
	expect_full(c, "after one was replaced");
	check_measured(
		c, "%d watchpoints counted at once, one more was refused, and a close freed a slot",
		slots);
}

CASE(breakpoint_slots) = {
	.id = "breakpoint.slots",
	.summary = "Every debug register can be used, and is given back",
	.like = "perf stat -e mem:A:w,mem:B:w,mem:C:w,mem:D:w,mem:E:w PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_breakpoints),
};
