#include "cases/sysctl/judge.h"
#include "probes/host.h"

#include <sys/resource.h>

#define MLOCK_KB "perf_event_mlock_kb"

/* The smallest ring, with its control page. */
static long ring_bytes(void)
{
	return 2L * getpagesize();
}

static int map_another(struct check *c, struct event *event)
{
	open_event(c, event, PLAIN_REQUEST);
	return ring_map(&event->ring, event->fd, 1);
}

/* Sets both limits, in rings. The sysctl's is for each CPU, and the rlimit's comes on top. */
static void expect_room(struct check *c, long each_cpu, long on_top)
{
	int *cpus AUTO_FREE = NULL;
	const long room = each_cpu * SETUP(c, host_online_cpus(&cpus)) + on_top;
	const struct rlimit limit = { on_top * ring_bytes(), RLIM_INFINITY };
	struct event *events AUTO_FREE = calloc(room + 1, sizeof(*events));

	SETUP(c, !events || setrlimit(RLIMIT_MEMLOCK, &limit) ? -errno : 0);
	change_sysctl(c, MLOCK_KB, each_cpu * ring_bytes() / 1024);
	act_as_stranger(c, true);
	/* What is unmapped must be given back. */
	for (int round = 1; round <= 2; round++) {
		long mapped = 0;
		int err;

		while (!(err = map_another(c, &events[mapped])) && mapped < room)
			mapped++;
		EXPECT_EQ(
			c, &sysctl_wrong, mapped + !err, room,
			"rings mapped in round %d, with %ld allowed a CPU and %ld by RLIMIT_MEMLOCK",
			round, each_cpu, on_top);
		expect_error(c, &sysctl_wrong, err, EPERM, "one ring too many");
		for (long i = 0; i <= room; i++)
			event_close(&events[i]);
	}
	act_as_stranger(c, false);
}

static void expect_exempt(struct check *c, const char *who)
{
	struct event event;
	const int err = map_another(c, &event);

	EXPECT(c, &sysctl_wrong, !err, "a ring beyond the limits gave %s %s", errno_name(err), who);
	event_close(&event);
}

static void through_kernel(struct check *c)
{
	const long paranoid = change_sysctl(c, "perf_event_paranoid", 0);
	const long old = host_sysctl(MLOCK_KB);

	expect_room(c, 2, 0);
	expect_room(c, 0, 3);
	expect_room(c, 1, 2);
	expect_room(c, 0, 0);
	expect_exempt(c, "with CAP_IPC_LOCK");
	change_sysctl(c, "perf_event_paranoid", -1);
	act_as_stranger(c, true);
	expect_exempt(c, "at perf_event_paranoid -1");
	act_as_stranger(c, false);
	change_sysctl(c, MLOCK_KB, old);
	change_sysctl(c, "perf_event_paranoid", paranoid);
	check_measured(c, "a user's rings filled four pairs of limits exactly, twice each");
}

CASE(sysctl_mlock) = {
	.id = "sysctl.mlock",
	.summary = "Rings fit perf_event_mlock_kb and RLIMIT_MEMLOCK",
	.like = "sudo sysctl kernel.perf_event_mlock_kb=8; ulimit -l 0; perf record -m 2 true",
	.kernel = through_kernel,
	.needs = NEEDS(&need_sysfs, &need_settings),
	.disturbs = CHANGES_SYSCTLS,
};
