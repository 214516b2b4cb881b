/* Job "profiler": it samples its own page faults, through the system calls of its own ABI. */
#pragma once

#include <stdint.h>

struct profiler_truth {
	/* What each call returned. After a failed open, the rest is zero. */
	int64_t opened, id_ioctl, filter_ioctl, query_ioctl, modify_ioctl, period_ioctl;
	uint64_t id_by_ioctl, id_by_read;
	/* Where it faulted, and the sample of that, or else the last in its ring. */
	uint64_t page, sampled_address, sampled_id;
};
