/* Resources that run out. */
#include "cases/causes/causes.h"

#define FIX_ULIMIT(letter, for_prlimit, for_pam)                                                  \
	{                                                                                         \
		FIX_COMMAND, "Raise this shell's limit; only raising its hard limit takes root.", \
			"if [ \"$(ulimit -S" letter ")\" != \"$(ulimit -H" letter ")\" ]\n"       \
			"then ulimit -S" letter " \"$(ulimit -H" letter ")\"\n"                   \
			"else sudo prlimit --pid $$ --" for_prlimit "; fi",                       \
			.persist = "add \"* - " for_pam "\" to /etc/security/limits.conf.",       \
			.place = "host"                                                           \
	}

OBSTACLE(descriptor_limit) = {
	.id = "descriptor-limit",
	.layer = LAYER_POLICY,
	.summary = "The limit on open files is too low: each event on each CPU takes one.",
	.fixes = {
		FIX_ULIMIT("n", "nofile=65536", "nofile 65536"),
		{ FIX_CONTAINER,
		  "Start the container with this option.",
		  "--ulimit nofile=65536",
		  .place = "container" },
		{ FIX_ADVICE,
		  "A pod inherits its runtime's limit: raise LimitNOFILE in the unit of "
		  "containerd or CRI-O on the node.",
		  .place = "kubernetes" },
		{ FIX_CONTAINER,
		  "Add this with \"systemctl edit UNIT\".",
		  "[Service]\n"
		  "LimitNOFILE=65536",
		  .place = "systemd" },
	},
};

OBSTACLE(locked_memory_limit) = {
	.id = "locked-memory-limit",
	.layer = LAYER_POLICY,
	.summary = "Ring buffers are locked memory, and this user may not lock that much.",
	.fixes = {
		FIX_ULIMIT("l", "memlock=268435456", "memlock 262144"),
		{ FIX_CONTAINER,
		  "Start the container with this option.",
		  "--ulimit memlock=268435456",
		  .place = "container" },
		{ FIX_CONTAINER,
		  "Add this with \"systemctl edit UNIT\".",
		  "[Service]\n"
		  "LimitMEMLOCK=256M",
		  .place = "systemd" },
		FIXES_CAPABILITY("ipc_lock", "IPC_LOCK", "all of memory, to being locked."),
		FIX_SYSCTL_TO("perf_event_mlock_kb", "8196", "Raise every user's allowance.",
			      "8 MiB of memory for each CPU, to being locked by each user."),
	},
};

OBSTACLE(sample_rate_limit) = {
	.id = "sample-rate-limit",
	.layer = LAYER_POLICY,
	.summary = "The frequency is above perf_event_max_sample_rate, which the kernel lowers by "
		   "itself when samples take too long.",
	.fixes = {
		{ FIX_ADVICE, "Sample less often: perf record -F max." },
		FIX_SYSCTL_TO("perf_event_max_sample_rate", "100000",
			      "Put the limit back to its default; this is set on the host.",
			      "the machine, to spending more of its time on samples."),
	},
};

OBSTACLE(stack_depth_limit) = {
	.id = "stack-depth-limit",
	.layer = LAYER_POLICY,
	.summary = "perf_event_max_stack is below the depth that was asked for, so call chains "
		   "are refused or lose their roots.",
	.fixes = {
		FIX_SYSCTL_TO("perf_event_max_stack", "127",
			      "Put the limit back to its default, or higher, while nothing "
			      "records call chains; this is set on the host.",
			      "a little more kernel memory, to use by profilers."),
	},
};

OBSTACLE(no_scratch) = {
	.id = "no-scratch-folder",
	.layer = LAYER_CONFIG,
	.summary = "perfcheck found no folder in which it can safely write its workloads and run "
		   "them.",
	.fixes = {
		{ FIX_ADVICE,
		  "Set TMPDIR to a writable folder with 16 MiB free, on a file system without "
		  "noexec. For root, no other user may be able to replace it." },
		{ FIX_ADVICE, "For EFBIG, raise \"ulimit -f\" to 16 MiB or more." },
	},
};
