#include "cases/count/judge.h"

enum { PARENT, CHILD, ACTORS };

/* The kernel keeps pinned events in a tree and a list of their own. */
static void through_kernel(struct check *c)
{
	static const char *const names[] = { "an ordinary event", "a pinned event",
					     "an exclusive event", "a pinned and exclusive event" };
	struct event events[ARRAY_SIZE(names)];
	struct actor cast[ACTORS];

	start_actors(c, cast, ACTORS);
	/* Older kernels forget that a child's copy is a software event, and let it shut others out.
	 */
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		open_event(c, &events[i],
			   USER_FAULTS(cast[PARENT].tid, .inherit = !(i >> 1), .pinned = i & 1,
				       .exclusive = i >> 1));
	SETUP(c, actor_spawn(&cast[CHILD], &cast[PARENT], false));
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		expect_counted(c, &events[i], &cast[PARENT], names[i]);
		if (events[i].request.attr.inherit)
			expect_counted(c, &events[i], &cast[CHILD],
				       FORMAT("a child's copy of %s", names[i]));
	}
	check_measured(
		c,
		"pinned and exclusive software events counted beside others, and a pinned one in a child");
}

CASE(count_pinned) = {
	.id = "count.pinned",
	.summary = "Pinned and exclusive software events count like others",
	.like = "perf stat -e faults:u,faults:uD,faults:ue PROGRAM",
	.kernel = through_kernel,
};
