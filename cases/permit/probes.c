#include "cases/permit/judge.h"
#include "probes/pmu.h"

static void through_kernel(struct check *c)
{
	struct workload load;
	struct pmu pmu;

	install_workload(c, &load);
	permit_keep_only(c, 0);
	if (!pmu_find("kprobe", &pmu))
		expect_permission(c,
				  REQUEST(0, .type = pmu.type, USER_ONLY,
					  .kprobe_func = (uintptr_t) "vfs_read"),
				  false, EACCES, "a kprobe with no capability");
	if (!pmu_find("uprobe", &pmu))
		expect_permission(c,
				  REQUEST(0, .type = pmu.type, USER_ONLY,
					  .uprobe_path = (uintptr_t)load.path),
				  false, EACCES, "a uprobe with no capability");
	if (!c->assertions)
		check_skip(c, "sysfs lists neither a kprobe nor a uprobe PMU");
}

CASE(permit_probes) = {
	.id = "permit.probes",
	.summary = "Making a probe without tracefs takes a capability",
	.like = "bpftrace -e 'kprobe:vfs_read { }'",
	.kernel = through_kernel,
	.needs = NEEDS(&need_sysfs),
};
