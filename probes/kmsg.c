#include "probes/kmsg.h"

#include "probes/file.h"
#include "probes/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <syslog.h>

enum { RECORD_SIZE = 8192, TAINT_WARN = 1 << 9 };

/* NULL unless the kernel wrote it: user space can log too, but not as LOG_KERN. */
static const char *kernel_message(const char *record)
{
	const char *message = strchr(record, ';');
	unsigned int priority;

	if (!message || sscanf(record, "%u,", &priority) != 1 || LOG_FAC(priority) != LOG_KERN)
		return NULL;
	return message + 1;
}

static bool is_headline(const char *message)
{
	static const char *const starts[] = { "WARNING: ",
					      "BUG: ",
					      "kernel BUG at ",
					      "UBSAN: ",
					      "Unable to handle kernel ",
					      "general protection fault",
					      "watchdog: BUG: ",
					      "INFO: task ",
					      "rcu: INFO: ",
					      NULL };

	for_each_item(start, starts)
		if (text_starts(message, start))
			return true;
	return false;
}

/* These open a report, or follow the headline of one that has not yet named its task. */
static bool is_oops(const char *message)
{
	return text_starts(message, "Oops") || text_starts(message, "Internal error: ");
}

bool kmsg_opens_report(const char *message)
{
	return is_headline(message) || is_oops(message);
}

void kmsg_parse(struct kmsg *log, const char *record)
{
	struct kernel_warning *last = log->count ? &log->warnings[log->count - 1] : NULL;
	const bool unnamed = last && !last->task[0];
	const char *message = kernel_message(record), *task;

	if (!message)
		return;
	if (is_headline(message) || (is_oops(message) && !unnamed)) {
		if (log->count == KMSG_MAX_WARNINGS)
			return;
		last = &log->warnings[log->count++];
		*last = (struct kernel_warning){ 0 };
		TEXT_SET(last->headline, "%s", message);
	} else if (unnamed && text_starts(message, "CPU: ") &&
		   (task = strstr(message, " Comm: "))) {
		task += strlen(" Comm: ");
		TEXT_SET(last->task, "%.*s", (int)strcspn(task, " "), task);
	}
}

static int open_log(void)
{
	int fd = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	return fd < 0 ? -errno : fd;
}

static bool read_record(int fd, char record[RECORD_SIZE])
{
	ssize_t got;

	/* EPIPE: the log has overtaken its reader, who carries on from the oldest record. */
	do
		got = read(fd, record, RECORD_SIZE - 1);
	while (got < 0 && errno == EPIPE);
	record[got < 0 ? 0 : got] = '\0';
	return got > 0;
}

int kmsg_open(struct kmsg *log)
{
	*log = (struct kmsg){ .fd = open_log() };
	if (log->fd < 0)
		return log->fd;
	lseek(log->fd, 0, SEEK_END);
	return 0;
}

void kmsg_poll(struct kmsg *log)
{
	char record[RECORD_SIZE];

	while (log->fd >= 0 && read_record(log->fd, record))
		for (char *rest = record, *line; (line = text_line(&rest));)
			kmsg_parse(log, line);
}

int kmsg_read_all(void (*take)(void *context, double seconds, const char *message), void *context)
{
	int fd AUTO_CLOSE = open_log();
	char record[RECORD_SIZE];

	while (fd >= 0 && read_record(fd, record)) {
		for (char *rest = record, *line; (line = text_line(&rest));) {
			unsigned long long microseconds;

			if (kernel_message(line) &&
			    sscanf(line, "%*u,%*u,%llu", &microseconds) == 1)
				take(context, (double)microseconds / 1e6, kernel_message(line));
		}
	}
	return fd < 0 ? fd : 0;
}

int kmsg_has_warned(const char *text)
{
	int fd AUTO_CLOSE = open_log();
	unsigned long long first_sequence = 0;
	char record[RECORD_SIZE];
	long taint = 0;

	if (fd < 0)
		return fd;
	/* A container's stand-in for the log is empty, which the real one never is. */
	if (!read_record(fd, record) || sscanf(record, "%*u,%llu", &first_sequence) != 1)
		return -ENODATA;
	do {
		const char *message = kernel_message(record);

		if (message && is_headline(message) && strstr(message, text))
			return 1;
	} while (read_record(fd, record));
	file_read_number("/proc/sys/kernel/tainted", &taint);
	return first_sequence > 0 && (taint & TAINT_WARN) ? -ESTALE : 0;
}
