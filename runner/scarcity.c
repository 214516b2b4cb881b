#include "runner/scarcity.h"

#include "probes/file.h"
#include "probes/task.h"

#include <string.h>
#include <sys/resource.h>

/* Comfortably above what the whole matrix, with perf and qemu-user, was seen to need. */
enum { AMPLE_DESCRIPTORS = 32, AMPLE_PROCESSES = 128, AMPLE_MEMORY = 512 << 20 };

static long count_oom_kills(void)
{
	char *text AUTO_FREE = NULL;
	const char *line = file_read("/proc/vmstat", &text) ? NULL : strstr(text, "\noom_kill ");

	return line ? strtol(strchr(line, ' '), NULL, 10) : 0;
}

void scarcity_measure(struct scarcity *scarcity)
{
	long tasks;

	/* In a container, the top cgroup is the container's own. */
	*scarcity = (struct scarcity){
		.of_processes = task_limit_is_below(RLIMIT_NPROC, AMPLE_PROCESSES) ||
				(!file_read_number("/sys/fs/cgroup/pids.max", &tasks) &&
				 tasks < AMPLE_PROCESSES),
		.oom_kills = count_oom_kills(),
	};
	if (scarcity->of_processes)
		TEXT_SET(scarcity->limit, "fewer than %d processes are allowed", AMPLE_PROCESSES);
	else if (task_limit_is_below(RLIMIT_NOFILE, AMPLE_DESCRIPTORS))
		TEXT_SET(scarcity->limit, "fewer than %d descriptors are allowed",
			 AMPLE_DESCRIPTORS);
	else if (task_limit_is_below(RLIMIT_AS, AMPLE_MEMORY) ||
		 task_limit_is_below(RLIMIT_DATA, AMPLE_MEMORY))
		TEXT_SET(scarcity->limit, "less than %d MiB of memory is allowed",
			 AMPLE_MEMORY >> 20);
}

void scarcity_excuse(const struct scarcity *scarcity, struct outcome *outcome)
{
	const char *excuse = scarcity->limit;

	if (outcome->verdict != VERDICT_FAIL)
		return;
	if (strstr(outcome->evidence[0], "SIGKILL") && count_oom_kills() > scarcity->oom_kills)
		excuse = "the kernel killed a process for want of memory";
	if (*excuse)
		outcome_set(outcome, VERDICT_ERROR, "%s, so this shows no fault: %s", excuse,
			    FORMAT("%s", outcome->evidence[0]));
}
