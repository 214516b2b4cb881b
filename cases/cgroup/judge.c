#include "cases/cgroup/judge.h"

#include "cases/causes/causes.h"

OBSTACLE(cgroup_perf_absent) = {
	.id = "no-cgroup-perf",
	.layer = LAYER_CONFIG,
	.summary = "The kernel was built without the perf_event cgroup controller.",
	.fixes = { FIX_KCONFIG_LINES("CONFIG_CGROUP_PERF=y\nCONFIG_CGROUPS=y") },
};

OBSTACLE(cgroup_perf_disabled) = {
	.id = "cgroup-perf-disabled",
	.layer = LAYER_CONFIG,
	.summary = "The perf_event cgroup controller was switched off at boot.",
	.fixes = {
		{ FIX_ADVICE, "Boot without perf_event in cgroup_disable." },
	},
};

OBSTACLE(cgroup_out_of_reach) = {
	.id = "cgroup-out-of-reach",
	.layer = LAYER_POLICY,
	.summary = "The check needs cgroups of its own below the caller's, and cannot make or use "
		   "them. Profiling a cgroup that exists may still work.",
	.fixes = {
		{ FIX_ADVICE,
		  "Run perfcheck as root where the cgroup file system is mounted for writing, "
		  "or in a cgroup that is delegated to its user." },
	},
};

OBSTACLE(cgroup_controllers_off) = {
	.id = "cgroup-controllers-off",
	.layer = LAYER_CONFIG,
	.summary = "Until some controller has been switched on in the root of cgroup2, no cgroup "
		   "below it can be profiled.",
	.fixes = {
		{ FIX_COMMAND,
		  "Switch one on, as systemd would. This takes cgroup2 at /sys/fs/cgroup, and a "
		  "kernel with that controller.",
		  "echo +pids | sudo tee /sys/fs/cgroup/cgroup.subtree_control" },
		{ FIX_KCONFIG, "If the kernel has no controller, build it with one.",
		  "CONFIG_CGROUP_PIDS=y" },
	},
};

FAULT(cgroup_wrong) = {
	.id = "cgroup-wrong",
	.layer = LAYER_KERNEL,
	.summary = "Events are not put down to the cgroup in which they happen.",
	.fixes = { FIX_KERNEL_BUG },
};
