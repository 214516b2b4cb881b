#include "runner/attachments.h"

#include "probes/host.h"
#include "probes/kmsg.h"
#include "probes/text.h"
#include "reports/redact_setup.h"
#include "runner/facts.h"
#include "runner/secrets.h"

#include <string.h>

/* An oops takes about 70 lines, and not every kind says where it ends. */
enum { LINES_OF_A_REPORT = 100 };

struct excerpt {
	FILE *out;
	int lines_wanted;
};

static bool bears_on_profiling(const char *message)
{
	for_each_item(word, STRINGS("perf:", "perf_", "perfevents", "Performance Events", "PMU",
				    "... version:", "... generic ", "NMI watchdog", "hw-breakpoint",
				    "kprobe", "uprobe", "ftrace", "trace_", "tracefs", "Lockdown",
				    "locked down", "clocksource: Switched", "Marking TSC unstable"))
		if (strstr(message, word))
			return !text_starts(message, "audit:") && !strstr(message, "ommand line");
	return false;
}

static void take_message(void *context, double seconds, const char *message)
{
	struct excerpt *excerpt = context;

	if (kmsg_opens_report(message))
		excerpt->lines_wanted = LINES_OF_A_REPORT;
	if (excerpt->lines_wanted || bears_on_profiling(message)) {
		json_auto_t *line = secrets_mask_line(message);

		fprintf(excerpt->out, "[%12.6f] %s\n", seconds, json_string_value(line));
	}
	if (excerpt->lines_wanted)
		excerpt->lines_wanted = strstr(message, "---[ end ") || strstr(message, "</TASK>") ?
						0 :
						excerpt->lines_wanted - 1;
}

static void attach_log(struct bundle *bundle)
{
	struct capture log;
	int err;

	capture_begin(&log);
	err = kmsg_read_all(take_message, &(struct excerpt){ .out = log.page.out });
	if (err) {
		free(capture_end(&log));
		bundle_leave_out(bundle, "kernel.log",
				 FORMAT("opening /dev/kmsg gave %s", errno_name(err)));
	} else {
		attach_capture(bundle, &log, "kernel.log",
			       "The kernel's warnings, and its messages about profiling");
	}
}

static void attach_config(struct bundle *bundle)
{
	char *text AUTO_FREE = host_kconfig_text() ? strdup(host_kconfig_text()) : NULL;
	struct capture config;

	if (!text) {
		bundle_leave_out(bundle, "kernel.config",
				 "neither /proc/config.gz nor /boot has it");
		return;
	}
	capture_begin(&config);
	redact_kconfig(config.page.out, text);
	attach_capture(bundle, &config, "kernel.config",
		       "The kernel's configuration, without its free text");
}

static bool share(const json_t *theirs, const json_t *ours, const char *const *facts)
{
	for_each_item(fact, facts)
		if (!json_equal(json_object_get(theirs, fact), json_object_get(ours, fact)))
			return false;
	return !json_object_get(theirs, "guest");
}

void attach_kernel(struct bundle *bundle, const struct report *report)
{
	json_auto_t *here = facts_gather(NULL);

	if (share(report->host, here, STRINGS("kernel", "kernel_build", "arch")))
		attach_config(bundle);
	else
		bundle_leave_out(bundle, "kernel.config",
				 "the report is not of the kernel that is running");
	if (share(report->host, here, STRINGS("boot")))
		attach_log(bundle);
	else
		bundle_leave_out(bundle, "kernel.log",
				 "the report is not of this boot of this machine");
}
