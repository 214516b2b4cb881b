#include "runner/delivery.h"

#include "reports/printable.h"
#include "runner/feed.h"
#include "runner/filters.h"
#include "runner/output.h"
#include "runner/secrets.h"

#include <string.h>

static struct rendering rendering_for(const struct options *options, const struct destination *to)
{
	return (struct rendering){ to->page, options->verbose, options->only_changes };
}

static bool write_report(const struct options *options, const struct report *report,
			 const struct format *format, const char *path)
{
	struct destination to;
	struct rendering how;

	if (!output_open(&to, path))
		return false;
	how = rendering_for(options, &to);
	format_report(format, report, &how);
	return output_close(&to);
}

static bool has_pass(const struct report *report, const char *pattern)
{
	for_each_result(result, report)
		if (result->verdict == VERDICT_PASS && pattern_matches(pattern, result->id))
			return true;
	return false;
}

/* A failure is never hidden, not even by a lost report. */
static int status_after(int status, bool written)
{
	return written || status == STATUS_FAIL ? status : STATUS_ERROR;
}

/* For git, a commit is good only if everything that was asked about was seen to work. */
static int exit_status(const struct options *options, const struct report *report, bool written)
{
	const int status = status_after(report_status(report), written);

	if (!options->bisect || status == STATUS_FAIL)
		return status;
	for_each_item(pattern, options->operand_count ? options->operands : STRINGS("*"))
		if (!has_pass(report, pattern))
			return STATUS_BISECT_SKIP;
	return status == STATUS_ERROR ? STATUS_BISECT_SKIP : STATUS_OK;
}

static int finish_run(const struct options *options, struct feed *feed, struct destination *stream,
		      struct report *report)
{
	bool saved, shown;

	criteria_apply(feed->criteria, report, "this run");
	saved = !options->save || write_report(options, report, format_find("json"), options->save);
	if (feed->stream) {
		feed_end_stream(feed, report);
		shown = output_close(stream);
	} else {
		shown = write_report(options, report, options->format, options->output);
	}
	feed_close(feed, feed->report_path == options->save ? saved : shown);
	return exit_status(options, report, saved && shown);
}

int deliver_run(const struct options *options, report_maker *make)
{
	const bool streams =
		options->format->put_points == put_ktap && !output_is_file(options->output);
	int status = options->bisect ? STATUS_BISECT_SKIP : STATUS_ERROR;
	struct criteria criteria = criteria_load(options);
	struct feed feed = { .criteria = &criteria };
	struct destination stream = { 0 };
	struct report report = { 0 };

	if (options->save && output_is_same(options->save, options->output))
		usage_error("--save and the output both go to %s", options->save);
	if (output_is_file(options->save) || output_is_file(options->output))
		feed.report_path = output_is_file(options->save) ? options->save : options->output;
	if (output_is_possible(options->output) && output_is_possible(options->save) &&
	    (!streams || output_open(&stream, options->output))) {
		feed.stream = stream.page.out;
		if (make(options, feed_observer(&feed), &report))
			status = finish_run(options, &feed, &stream, &report);
	}
	report_free(&report);
	criteria_free(&criteria);
	return status;
}

static int deliver_one(const struct criteria *criteria, const char *path)
{
	const struct options *options = criteria->options;
	struct report report = criteria_load_report(path, options);
	int status;

	criteria_apply(criteria, &report, path);
	status = exit_status(options, &report,
			     write_report(options, &report, options->format, options->output));
	report_free(&report);
	return status;
}

static bool names_differ(const char *const *paths)
{
	json_auto_t *names = json_object();
	size_t count = 0;

	for (; paths[count]; count++)
		json_object_set_new_nocheck(names, basename(paths[count]), json_null());
	return json_object_size(names) == count;
}

static void add_machine(struct fleet *fleet, const struct criteria *criteria, const char *path,
			const char *name)
{
	struct report report = criteria_load_report(path, criteria->options);
	const char *suffix = strrchr(name, '.');
	const size_t length = suffix && suffix > name && strcmp(suffix, ".json") == 0 ?
				      (size_t)(suffix - name) :
				      strlen(name);
	char *label AUTO_FREE = printable_copy("%.*s", (int)length, name);

	criteria_apply(criteria, &report, path);
	fleet_add(fleet, &report, report_label(&report) ?: label);
	report_free(&report);
}

static int deliver_fleet(const struct criteria *criteria, const char *const *paths, size_t count)
{
	const struct options *options = criteria->options;
	const bool by_name = names_differ(paths);
	struct destination to;
	struct rendering how;
	struct fleet fleet;
	bool written;
	int status;

	if (options->label || options->bisect)
		usage_error("--%s is for one report", options->label ? "label" : "bisect");
	fleet_begin(&fleet, count);
	for_each_item(path, paths)
		add_machine(&fleet, criteria, path, by_name ? basename(path) : CLEAN(path));
	written = output_open(&to, options->output);
	if (written) {
		how = rendering_for(options, &to);
		format_fleet(options->format, &fleet, &how);
		written = output_close(&to);
	}
	status = status_after(fleet_status(&fleet), written);
	fleet_free(&fleet);
	return status;
}

int deliver_stored(const struct options *options, const char *const *paths)
{
	struct criteria criteria = criteria_load(options);
	size_t count = 0;
	int status;

	while (paths[count])
		count++;
	status = count == 1 ? deliver_one(&criteria, paths[0]) :
			      deliver_fleet(&criteria, paths, count);
	criteria_free(&criteria);
	return status;
}
