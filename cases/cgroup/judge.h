/* The causes that cgroup cases share. */
#pragma once

#include "cases/registry.h"

extern const struct cause cgroup_perf_absent, cgroup_perf_disabled, cgroup_out_of_reach,
	cgroup_controllers_off, cgroup_wrong;
