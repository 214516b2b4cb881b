#include "runner/output.h"

#include "probes/text.h"
#include "runner/options.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>

bool output_wants_colour(FILE *out)
{
	const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");

	return isatty(fileno(out)) && !(no_colour && *no_colour) && terminal &&
	       strcmp(terminal, "dumb") != 0;
}

static bool is_stdout(const char *path)
{
	return !path || strcmp(path, "-") == 0;
}

static bool give_up(const char *name)
{
	complain("cannot write %s: %s", name ? name : "standard output", strerror(errno));
	return false;
}

/* A device, a pipe, or a descriptor such as /dev/stdout, whatever that leads to. */
static bool is_written_in_place(const char *path)
{
	struct stat info;

	return text_starts(path, "/dev/std") || text_starts(path, "/dev/fd/") ||
	       text_starts(path, "/proc/") || (stat(path, &info) == 0 && !S_ISREG(info.st_mode));
}

bool output_is_file(const char *path)
{
	return !is_stdout(path) && !is_written_in_place(path);
}

static FILE *open_replacement(struct destination *to, mode_t allowed)
{
	const mode_t mask = umask(0);
	struct stat old;
	const bool exists = stat(to->name, &old) == 0;
	int fd;

	umask(mask);
	/* The kernel may refuse to follow another user's link, which realpath() would not notice.
	 */
	if ((exists ? access(to->name, W_OK) != 0 : errno != ENOENT) || !to->name[0])
		return NULL;
	/* A link stays a link. */
	if (!realpath(to->name, to->target))
		TEXT_SET(to->target, "%s", to->name);
	fd = mkostemp(TEXT_SET(to->temporary, "%s.XXXXXX", to->target), O_CLOEXEC);
	if (fd < 0)
		return NULL;
	fchmod(fd, allowed & (exists ? old.st_mode : 0666 & ~mask));
	return fdopen(fd, "w");
}

static bool open_with(struct destination *to, const char *path, mode_t allowed)
{
	*to = (struct destination){ .name = is_stdout(path) ? NULL : path };
	if (!to->name)
		to->page.out = stdout;
	else
		to->page.out = is_written_in_place(path) ? fopen(path, "ae") :
							   open_replacement(to, allowed);
	if (!to->page.out)
		return give_up(to->name);
	to->page.colour = output_wants_colour(to->page.out);
	return true;
}

bool output_open(struct destination *to, const char *path)
{
	return open_with(to, path, 0777);
}

bool output_open_private(struct destination *to, const char *path)
{
	return open_with(to, path, 0600);
}

bool output_close(struct destination *to)
{
	FILE *out = to->page.out;
	bool written = !fflush(out) && !ferror(out) && !to->is_spoilt &&
		       (!to->temporary[0] || !fsync(fileno(out)));

	if (out != stdout)
		written &= !fclose(out);
	if (written && (!to->temporary[0] || !rename(to->temporary, to->target)))
		return true;
	give_up(to->name);
	if (to->temporary[0])
		unlink(to->temporary);
	return false;
}

bool output_is_possible(const char *path)
{
	struct destination to;
	struct stat info;

	/* Opening a pipe just to try it would give its reader an end of file. */
	if (is_stdout(path) ||
	    (is_written_in_place(path) && !stat(path, &info) && !S_ISDIR(info.st_mode)))
		return true;
	if (!output_open(&to, path))
		return false;
	fclose(to.page.out);
	unlink(to.temporary);
	return true;
}

/* The file itself need not exist yet. */
static const char *full_name(const char *path, char name[PATH_MAX])
{
	if (realpath(path, name))
		return name;
	if (!realpath(dirname(FORMAT("%s", path)), name))
		return path;
	return text_append(name, PATH_MAX, "/%s", basename(FORMAT("%s", path)));
}

bool output_is_same(const char *a, const char *b)
{
	char one[PATH_MAX], other[PATH_MAX];

	if (is_stdout(a) || is_stdout(b))
		return is_stdout(a) && is_stdout(b);
	return !is_written_in_place(a) && strcmp(full_name(a, one), full_name(b, other)) == 0;
}

int output_finish_stdout(int status)
{
	struct destination to = { .page.out = stdout };

	return output_close(&to) ? status : STATUS_ERROR;
}
