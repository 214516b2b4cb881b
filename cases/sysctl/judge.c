#include "cases/sysctl/judge.h"

#include "probes/host.h"
#include "probes/task.h"

enum { DEFAULT_PERCENT = 25 };

FAULT(sysctl_wrong) = {
	.id = "sysctl-wrong",
	.layer = LAYER_KERNEL,
	.summary = "One of perf's sysctls takes a value that is not valid, or does not have its "
		   "effect.",
	.fixes = { FIX_KERNEL_BUG },
};

static void test_settings(struct check *c)
{
	if (!c->outcome->cause_count &&
	    (!task_is_capable(CAP_SYS_ADMIN) || access(SYSCTL_PATH("perf_event_paranoid"), W_OK)))
		check_skip(c, "it changes settings that only the machine's root may change");
}

const struct need need_settings = { "root, and a writable /proc/sys", test_settings };

long change_sysctl(struct check *c, const char *name, long value)
{
	const long old = host_sysctl(name);
	const int err = setting_write(SYSCTL_PATH(name), value);

	EXPECT(c, &sysctl_wrong, !err, "setting %s to %ld gave %s", name, value, errno_name(err));
	EXPECT_EQ(c, &sysctl_wrong, host_sysctl(name), value, "%s is not what was written", name);
	return old;
}

void expect_sysctl_refused(struct check *c, const char *name, long value, int error)
{
	const long old = host_sysctl(name);

	expect_error(c, &sysctl_wrong, setting_write(SYSCTL_PATH(name), value), error,
		     FORMAT("setting %s to %ld", name, value));
	EXPECT_EQ(c, &sysctl_wrong, host_sysctl(name), old, "a refused write changed %s", name);
}

void act_as_stranger(struct check *c, bool stranger)
{
	const uid_t uid = stranger ? NOBODY - 1 : 0;
	const int err = task_act_as(uid);

	if (err)
		check_stop(c, &cannot_change_user, "acting as uid %u gave %s", uid,
			   errno_name(err));
}

struct rate_limits limit_rate(struct check *c, long rate)
{
	/* At 0 or 100 percent, the rate cannot be changed. */
	const long percent = change_sysctl(c, MAX_PERCENT, DEFAULT_PERCENT);

	return (struct rate_limits){ percent, change_sysctl(c, MAX_RATE, rate) };
}

void restore_rate(struct check *c, struct rate_limits old)
{
	limit_rate(c, old.rate);
	change_sysctl(c, MAX_PERCENT, old.percent);
}
