#include "probes/tracefs.h"

#include "probes/file.h"

#include <errno.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/mount.h>
#include <traceevent/event-parse.h>

#define DEBUGFS_HOME "/sys/kernel/debug/tracing"

const char *tracefs_root(void)
{
	if (!file_is_on(TRACEFS_HOME, TRACEFS_MAGIC) && file_is_on(DEBUGFS_HOME, TRACEFS_MAGIC))
		return DEBUGFS_HOME;
	return TRACEFS_HOME;
}

bool tracefs_is_mounted(void)
{
	return file_is_on(tracefs_root(), TRACEFS_MAGIC);
}

const char *tracefs_relative(const char *path)
{
	for_each_item(home, STRINGS(TRACEFS_HOME, DEBUGFS_HOME))
		if (text_starts(path, home) && strchr("/", path[strlen(home)]))
			return path + strlen(home) + strspn(path + strlen(home), "/");
	return NULL;
}

int tracefs_mount(void)
{
	/* No options: they would apply to every mount of it on the machine. */
	return mount("tracefs", TRACEFS_HOME, "tracefs", 0, NULL) ? -errno : 0;
}

static struct {
	uint64_t id;
	char name[96];
} recent[4];

static void remember(const char *name, uint64_t id)
{
	memmove(recent + 1, recent, sizeof(recent) - sizeof(recent[0]));
	recent[0].id = id;
	TEXT_SET(recent[0].name, "%s", name);
}

const char *tracepoint_name(uint64_t id)
{
	for (size_t i = 0; i < ARRAY_SIZE(recent); i++)
		if (recent[i].id == id && recent[i].name[0])
			return recent[i].name;
	return NULL;
}

int tracepoint_id(const char *name, uint64_t *id)
{
	long number = 0;
	int err = file_read_number(TRACEFS_PATH("events/%s/id", name), &number);

	*id = number;
	if (!err)
		remember(name, *id);
	return err;
}

int tracepoint_parse(struct tracepoint *tracepoint, const char *name, const char *text)
{
	const char *system = FORMAT("%.*s", (int)strcspn(name, "/"), name);
	enum tep_endian endian = tep_is_bigendian() ? TEP_BIG_ENDIAN : TEP_LITTLE_ENDIAN;

	*tracepoint = (struct tracepoint){ .parser = tep_alloc() };
	if (!tracepoint->parser)
		return -ENOMEM;
	tep_set_loglevel(TEP_LOG_NONE);
	tep_set_file_bigendian(tracepoint->parser, endian);
	tep_set_local_bigendian(tracepoint->parser, endian);
	if (tep_parse_format(tracepoint->parser, &tracepoint->format, text, strlen(text), system)) {
		tracepoint_free(tracepoint);
		return -EBADMSG;
	}
	tracepoint->id = tracepoint->format->id;
	remember(name, tracepoint->id);
	return 0;
}

int tracepoint_load(struct tracepoint *tracepoint, const char *name)
{
	char *text AUTO_FREE = NULL;
	int err = file_read(TRACEFS_PATH("events/%s/format", name), &text);

	*tracepoint = (struct tracepoint){ 0 };
	return err ? err : tracepoint_parse(tracepoint, name, text);
}

void tracepoint_free(struct tracepoint *tracepoint)
{
	tep_free(tracepoint->parser);
	*tracepoint = (struct tracepoint){ 0 };
}

unsigned int tracepoint_field_size(const struct tracepoint *tracepoint, const char *name)
{
	const struct tep_format_field *field = tep_find_any_field(tracepoint->format, name);

	return field ? field->size : 0;
}

int tracepoint_field(const struct tracepoint *tracepoint, const void *raw, size_t size,
		     const char *name, unsigned int index, uint64_t *value)
{
	const struct tep_format_field *field = tep_find_any_field(tracepoint->format, name);
	size_t count, width, offset;

	if (!field)
		return -ENOENT;
	count = field->arraylen ? field->arraylen : 1;
	width = field->size / count;
	offset = field->offset + index * width;
	if (index >= count || width == 0 || width > sizeof(*value) || offset > size ||
	    width > size - offset)
		return -EBADMSG;
	/* The library would trap on a field that is not aligned. */
	memcpy(value, (const char *)raw + offset, width);
	*value = tep_read_number(tracepoint->parser, value, (int)width);
	if ((field->flags & TEP_FIELD_IS_SIGNED) && (*value >> (8 * width - 1) & 1))
		*value |= ~0ULL << (8 * width - 1);
	return 0;
}
