/* all, run, report and compare: the commands that end in a rendered report. */
#include "runner/commands.h"

#include "runner/delivery.h"
#include "runner/run.h"

int command_run(const struct options *options)
{
	return deliver_run(options, run_matrix);
}

int command_report(const struct options *options)
{
	const struct options rest = options_without_operands(options);

	return deliver_stored(&rest, options->operands);
}

int command_compare(const struct options *options)
{
	struct options rest = options_without_operands(options);

	rest.baseline = options->operands[0];
	rest.only_changes = true;
	return deliver_stored(&rest, options->operands + 1);
}
