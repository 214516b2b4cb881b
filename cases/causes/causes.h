/* The causes that any case may meet. One that belongs to a single area is declared there. */
#pragma once

#include "cases/registry.h"

/* config.c */
extern const struct cause no_perf_events, no_event_tracing, no_syscall_tracepoints,
	no_uprobe_events, no_kprobe_events, no_kallsyms, tracefs_unmounted;
/* flaky.c */
extern const struct cause flaky;
/* hardware.c */
extern const struct cause no_pmu, no_pmu_in_guest, pmu_switched_off, no_overflow_interrupt,
	counters_taken, event_unsupported, no_breakpoint_slot;
/* kernel.c */
extern const struct cause kernel_warning, kernel_crashed, ring_malformed, no_register_sampling,
	kallsyms_wrong, count_wrong, sample_wrong, unknown_refusal, hung, workload_killed;
/* limits.c */
extern const struct cause descriptor_limit, locked_memory_limit, sample_rate_limit,
	stack_depth_limit, no_scratch;
/* privilege.c */
extern const struct cause paranoid_everything, paranoid_kernel, paranoid_cpu_wide,
	paranoid_raw_tracepoints, kernel_callchain, no_cap_perfmon, no_cap_sys_admin, no_cap_syslog,
	other_users_process;
/* policy.c */
extern const struct cause selinux, lockdown, kptr_restrict, tracefs_unreadable, tracefs_unwritable,
	kprobes_unwritable, kernel_log_unreadable, kernel_log_spent;
/* request.c */
extern const struct cause register_mask_refused, request_invalid, no_such_target,
	no_such_tracepoint;
/* sandbox.c */
extern const struct cause seccomp, seccomp_compat, seccomp_other, emulated, sandbox_kernel,
	user_namespace, tracefs_masked, tracefs_read_only, kallsyms_masked, proc_foreign,
	sysfs_hidden, cannot_change_user;
/* tool.c */
extern const struct cause perf_missing, perf_only_wrapper, perf_broken, perf_out_of_reach,
	perf_lacks_library, perf_too_old, perf_failed, perf_hung, program_not_trusted;

/* Fixes that several causes share. */
#define FIX_KERNEL_BUG                                                                            \
	{                                                                                         \
		FIX_UPGRADE, "No setting cures this. Use another kernel, and report this one to " \
			     "its maintainers with the file that \"perfcheck bundle\" writes."    \
	}
#define FIX_PERF_BUG                                                                             \
	{                                                                                        \
		FIX_UPGRADE,                                                                     \
			"Use a newer perf, which need not match the kernel; --perf PATH checks " \
			"one. If that fails too, report it to linux-perf-users@vger.kernel.org." \
	}
#define FIX_KCONFIG_LINES(lines)                                           \
	{                                                                  \
		FIX_KCONFIG, "Build the kernel with these options.", lines \
	}

#define FIX_SYSCTL_TO(name, value, words, what_it_exposes)                  \
	{                                                                   \
		FIX_SYSCTL, words, "sudo sysctl -w kernel." name "=" value, \
			.persist = "put kernel." name "=" value             \
				   " in /etc/sysctl.d/60-profiling.conf.",  \
			.exposes = what_it_exposes                          \
	}

/* One fix for each place. @lower and @upper spell the capability without its CAP_. */
#define FIXES_CAPABILITY(lower, upper, what_it_exposes)                                           \
	{ FIX_COMMAND,                                                                            \
	  "Profile from a shell that holds CAP_" upper ".",                                       \
	  CAPABLE_SHELL(lower),                                                                   \
	  .capability = lower,                                                                    \
	  .exposes = what_it_exposes,                                                             \
	  .place = "host" },                                                                      \
		{ FIX_CONTAINER, "Start the container with this option.", "--cap-add " upper,     \
		  .exposes = what_it_exposes, .place = "container" },                             \
		{ FIX_CONTAINER, "Add the capability to the container's spec.",                   \
		  "securityContext:\n  capabilities:\n    add: [\"" upper "\"]",                  \
		  .exposes = what_it_exposes, .place = "kubernetes" },                            \
	{                                                                                         \
		FIX_CONTAINER,                                                                    \
			"Add this with \"systemctl edit UNIT\", and to CapabilityBoundingSet if " \
			"the unit has one.",                                                      \
			"[Service]\nAmbientCapabilities=CAP_" upper, .exposes = what_it_exposes,  \
								     .place = "systemd"           \
	}

#define CAPABLE_SHELL(lower)                                          \
	"sudo setpriv --reuid=\"$(id -u)\" --regid=\"$(id -g)\" \\\n" \
	"  --init-groups --inh-caps=+" lower " \\\n  --ambient-caps=+" lower " \"${SHELL:-sh}\""

#define FIXES_SHARE_TRACEFS                                                                  \
	{ FIX_CONTAINER, "Mount it on the host, and start the container with this option.",  \
	  "-v /sys/kernel/tracing:/sys/kernel/tracing",                                      \
	  .exposes = "the host's tracing controls, to root in the container.",               \
	  .place = "container" },                                                            \
	{                                                                                    \
		FIX_CONTAINER, "Give the pod the node's tracefs.",                           \
			"# in the container:\nvolumeMounts:\n- {name: tracefs, mountPath: "  \
			"/sys/kernel/tracing}\n# in the pod:\nvolumes:\n- {name: tracefs, "  \
			"hostPath: {path: /sys/kernel/tracing}}",                            \
			.exposes = "the node's tracing controls, to root in the container.", \
			.place = "kubernetes"                                                \
	}

/* One fix for each family of distributions, from the names of its packages. */
#define FIXES_INSTALL(words, debian, ubuntu, fedora, suse, arch, alpine)                    \
	{ FIX_COMMAND, words, "sudo apt-get install " debian, .family = "debian" },         \
		{ FIX_COMMAND, words, "sudo apt-get install " ubuntu, .family = "ubuntu" }, \
		{ FIX_COMMAND, words, "sudo dnf install " fedora, .family = "fedora" },     \
		{ FIX_COMMAND, words, "sudo zypper install " suse, .family = "suse" },      \
		{ FIX_COMMAND, words, "sudo pacman -S " arch, .family = "arch" },           \
	{                                                                                   \
		FIX_COMMAND, words, "sudo apk add " alpine, .family = "alpine"              \
	}
