#include "reports/memory.h"
#include "runner/commands.h"
#include "runner/guest.h"
#include "runner/output.h"
#include "runner/version.h"

#include "probes/text.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>

enum {
	SHOWS = TAKES_FILTERS | TAKES_GATES | TAKES_LABEL | TAKES_FORMAT | TAKES_OUTPUT |
		TAKES_VERBOSE,
	RUNS = SHOWS | TAKES_RUNNING | TAKES_SAVE | TAKES_BASELINE,
};

static const struct subcommand commands[] = {
	{ "all", "", "Run the whole matrix", RUNS, 0, 0, command_run },
	{ "run", "PATTERN...", "Run the cases that match id globs or @tags", RUNS, 1, -1,
	  command_run },
	{ "boot", "KERNEL [PATTERN...]", "Run the matrix on a kernel image, in QEMU",
	  RUNS | TAKES_GUEST, 1, -1, command_boot },
	{ "list", "[PATTERN...]", "List the cases", TAKES_FILTERS | TAKES_VERBOSE | TAKES_IDS, 0,
	  -1, command_list },
	{ "explain", "ID", "Describe one case or cause in full", 0, 1, 1, command_explain },
	{ "why", "-- COMMAND...", "Run a profiler and explain its refused calls",
	  TAKES_COMMAND | TAKES_OUTPUT | TAKES_VERBOSE, 1, -1, command_why },
	{ "fix", "[REPORT]", "Print the fixes as a script; apply nothing",
	  TAKES_FILTERS | TAKES_RUNNING | TAKES_OUTPUT | TAKES_KCONFIG, 0, 1, command_fix },
	{ "report", "REPORT...", "Show a stored report, or several side by side",
	  SHOWS | TAKES_BASELINE, 1, -1, command_report },
	{ "compare", "OLD NEW", "Show what regressed and what was fixed", SHOWS, 2, 2,
	  command_compare },
	{ "bundle", "[REPORT|PATTERN...]", "Write an attachment for a bug report to -o FILE",
	  TAKES_FILTERS | TAKES_RUNNING | TAKES_LABEL | TAKES_OUTPUT, 0, -1, command_bundle },
};

static void show_help(FILE *out)
{
	fputs("Usage: perfcheck COMMAND [OPTION...]\n"
	      "Check that profiling really works on this kernel, and find out why not.\n"
	      "\nCommands:\n",
	      out);
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		fprintf(out, "  %-26s %s\n",
			FORMAT("%s %s", commands[i].name, commands[i].operands),
			commands[i].summary);
	options_describe(out, ~0U);
	fputs("      --version              show the version\n"
	      "\nExit status: 0 profiling works, 1 a cell failed, 4 nothing was shown to work,\n"
	      "64 bad usage or input, 99 perfcheck could not do its part.\n",
	      out);
}

/* A file opened later must not become standard output, and a closed one must still fail. */
static void fill_standard_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0)
			open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv)
{
	fill_standard_descriptors();
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	json_set_alloc_funcs(allocate_json, free);
	if (argc > 0 && getpid() == 1 && strcmp(argv[0], GUEST_INIT) == 0)
		guest_init();
	if (argc == 1 && strcmp(argv[0], GUEST_RUNNER) == 0)
		return guest_run();
	if (argc < 2) {
		show_help(stderr);
		return STATUS_USAGE;
	}
	if (name_index(STRINGS("--help", "-h", "help"), argv[1]) >= 0) {
		show_help(stdout);
		return output_finish_stdout(STATUS_OK);
	}
	if (strcmp(argv[1], "--version") == 0) {
		puts("perfcheck " PERFCHECK_VERSION);
		return output_finish_stdout(STATUS_OK);
	}
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		if (strcmp(argv[1], commands[i].name) == 0) {
			const struct options options =
				options_parse(&commands[i], argc - 1, argv + 1);
			const int status = commands[i].run(&options);

			options_free(&options);
			return status;
		}
	}
	usage_error("no command is called \"%s\"; see \"perfcheck --help\"", argv[1]);
}
