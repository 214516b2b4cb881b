/* bundle: a fresh run or a stored report, as an attachment and the text of a mail. */
#include "runner/commands.h"

#include "probes/file.h"
#include "runner/attachments.h"
#include "runner/feed.h"
#include "runner/output.h"
#include "runner/redaction.h"
#include "runner/run.h"

#include <fnmatch.h>

/* A missing file should be reported as one, and not as a pattern that matches nothing. */
static bool names_report(const struct options *options)
{
	if (options->operand_count != 1)
		return false;
	for_each_item(shape, STRINGS("-", "*/*", "*.json", "*.partial"))
		if (fnmatch(shape, options->operands[0], 0) == 0)
			return true;
	return file_exists(options->operands[0]) && !case_find(options->operands[0]);
}

/* It goes to strangers, so it is redacted again, and loses a label that may be a host's name. */
static void load_stored(const struct options *options, struct report *report)
{
	const struct options rest = options_without_operands(options);

	if (options->given & TAKES_RUNNING)
		usage_error("a stored report runs nothing");
	*report = criteria_load_report(options->operands[0], options);
	redaction_again(report);
	json_object_del(report->json, "label");
	criteria_apply(&(struct criteria){ &rest }, report, options->operands[0]);
}

static bool write_bundle(const struct report *report, const char *path)
{
	struct destination to;
	struct bundle bundle;

	if (!output_open_private(&to, path))
		return false;
	bundle_begin(&bundle, to.page.out);
	attach_report(&bundle, report);
	attach_kernel(&bundle, report);
	attach_cells(&bundle, report);
	to.is_spoilt = !bundle_end(&bundle);
	return output_close(&to);
}

int command_bundle(const struct options *options)
{
	const struct criteria criteria = { options };
	struct feed feed = { .criteria = &criteria, .is_private = true };
	struct report report;
	int status;

	if (output_is_same(options->output, NULL))
		usage_error("\"bundle\" needs -o FILE; its summary goes to standard output");
	if (!output_is_possible(options->output))
		return STATUS_ERROR;
	if (names_report(options)) {
		load_stored(options, &report);
	} else {
		feed.report_path = output_is_file(options->output) ? options->output : NULL;
		run_matrix(options, feed_observer(&feed), &report);
		criteria_apply(&criteria, &report, "this run");
	}
	/* Failures are expected here, so they must not hide that there is no bundle. */
	status = write_bundle(&report, options->output) ? (int)report_status(&report) : -1;
	feed_close(&feed, status >= 0);
	if (status >= 0)
		bundle_put_summary(stdout, &report);
	report_free(&report);
	return status < 0 ? STATUS_ERROR : output_finish_stdout(status);
}
