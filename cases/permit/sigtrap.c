#include "cases/permit/judge.h"
#include "probes/host.h"

static void through_kernel(struct check *c)
{
	const struct request request = USER_FAULTS(permit_start_guarded(c), .sample_period = 1,
						   .sigtrap = 1, .remove_on_exec = 1);

	if (host_is_before("5.14"))
		check_skip(c, "this rule came with Linux 5.14");
	permit_keep_only(c, CAPABILITY(PERFMON) | CAPABILITY(KILL));
	expect_permission(c, request, true, 0, "sigtrap in a guarded process with CAP_KILL");
	permit_keep_only(c, CAPABILITY(PERFMON));
	expect_permission(c, request, false, EACCES, "the same with CAP_PERFMON alone");
}

CASE(permit_sigtrap) = {
	.id = "permit.sigtrap",
	.summary = "sigtrap takes the right to signal its target",
	.like = "perf_event_open(2) with sigtrap, on another user's process",
	.kernel = through_kernel,
};
