/* The command line. */
#pragma once

#include "probes/util.h"
#include "reports/format.h"

/* Options come in groups, and each command takes some of the groups. */
enum option_group {
	TAKES_FILTERS = 1 << 0,
	TAKES_RUNNING = 1 << 1,
	TAKES_FORMAT = 1 << 2,
	TAKES_OUTPUT = 1 << 3,
	TAKES_VERBOSE = 1 << 4,
	TAKES_KCONFIG = 1 << 5,
	/* The operands are a command line, and any options among them are its own. */
	TAKES_COMMAND = 1 << 6,
	TAKES_GATES = 1 << 7,
	TAKES_GUEST = 1 << 8,
	TAKES_BASELINE = 1 << 9,
	TAKES_LABEL = 1 << 10,
	TAKES_SAVE = 1 << 11,
	TAKES_IDS = 1 << 12,
};

enum { MAX_REPEATS = 64 };

/* Zero or NULL is the default of each. */
struct guest_options {
	const char *appended[MAX_REPEATS + 1], *modules[MAX_REPEATS + 1],
		*overlays[MAX_REPEATS + 1];
	const char *accelerator, *cpu_model, *perfcheck, *wrapper;
	int cpus, boot_timeout_ms;
};

struct options {
	/* What is left once the options are taken out. NULL-terminated. */
	const char *const *operands;
	int operand_count;
	/* The first operand, once options_shift() has taken it from the rest. */
	const char *subject;
	/* The groups from which an option was given. */
	unsigned int given;

	/* Bit n allows value n of the axis. */
	unsigned int routes, abis, privileges;
	const char **excluded;

	const char *perf;
	bool hazardous;
	/* Zero leaves them to the machine's size and speed. */
	int jobs, timeout_ms;
	/* Of each cell. */
	int runs;

	struct guest_options guest;

	const char *baseline;
	const char **required;
	bool bisect;

	const struct format *format;
	const char *output, *save, *label;
	bool verbose, kconfig, ids, only_changes;
};

struct subcommand {
	const char *name, *operands, *summary;
	unsigned int groups;
	/* A negative maximum is none. */
	int min_operands, max_operands;
	int (*run)(const struct options *options);
};

/* @argv starts at the command's name. Bad usage and --help end the program. */
struct options options_parse(const struct subcommand *command, int argc, char **argv);
void options_free(const struct options *options);
struct options options_shift(const struct options *options);
struct options options_without_operands(const struct options *options);
void options_describe(FILE *out, unsigned int groups);

/* One line on standard error, with outside text made printable. */
void complain(const char *format, ...) PRINTF(1, 2);
_Noreturn void usage_error(const char *format, ...) PRINTF(1, 2);
