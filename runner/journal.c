#include "runner/journal.h"

#include "probes/text.h"
#include "runner/options.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>

static void give_up(struct journal *journal)
{
	complain("cannot write %s: %s", journal->path, strerror(errno));
	auto_close(&journal->fd);
	journal->fd = -1;
}

void journal_open(struct journal *journal, const char *report_path, mode_t allowed)
{
	int folder AUTO_CLOSE =
		open(dirname(FORMAT("%s", report_path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	struct stat report = { .st_mode = 0666 };

	/* It is as private as the report that it stands for, and follows nobody's link. */
	stat(report_path, &report);
	unlink(TEXT_SET(journal->path, "%s.partial", report_path));
	journal->fd = open(journal->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
			   report.st_mode & allowed);
	if (journal->fd < 0)
		give_up(journal);
	fsync(folder);
}

void journal_add(struct journal *journal, json_t *line, bool durable)
{
	char *text AUTO_FREE = json_dumps(line, JSON_COMPACT | JSON_ENSURE_ASCII);

	json_decref(line);
	if (journal->path[0] && journal->fd >= 0 && text &&
	    (dprintf(journal->fd, "%s\n", text) < 0 || (durable && fdatasync(journal->fd))))
		give_up(journal);
}

void journal_close(struct journal *journal, bool superseded)
{
	if (!journal->path[0])
		return;
	auto_close(&journal->fd);
	if (superseded)
		unlink(journal->path);
}
