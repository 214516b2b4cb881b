#include "runner/attachments.h"

#include "cases/by_hand.h"
#include "probes/workload.h"
#include "reports/account.h"
#include "reports/points.h"
#include "runner/refusal.h"

#include <string.h>
#include <sys/utsname.h>

/* Its words come from perfcheck's own table, since someone will paste them. */
static void put_command(FILE *out, const struct report *report, const struct result *result,
			const struct test_case *test)
{
	json_int_t runs = 0;

	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		runs += (unsigned short)json_integer_value(
			json_object_get(result->runs, verdict_names[verdict]));
	fprintf(out,
		"\nTo run it again:\n\n  perfcheck %s %s --route %s --abi %s --privilege %s%s%s\n",
		json_object_get(report->host, "guest") ? "boot KERNEL" : "run", test->id,
		route_names[result->axes.route], abi_names[result->axes.abi],
		privilege_names[result->axes.privilege], test->hazard ? " --hazardous" : "",
		runs > 1 ? FORMAT(" --repeat %lld", runs) : "");
}

static void attach_account(struct bundle *bundle, const struct report *report,
			   const struct result *result, const char *folder)
{
	char *detail AUTO_FREE = account_cell(report, result);
	struct capture account;

	capture_begin(&account);
	fprintf(account.page.out, "%s: %s\n\n%s", basename(folder), verdict_names[result->verdict],
		detail);
	if (case_find(result->id))
		put_command(account.page.out, report, result, case_find(result->id));
	attach_capture(
		bundle, &account, FORMAT("%s/result.txt", folder),
		"The evidence, any perf commands and their output, and the perfcheck command");
}

static bool is_of_this_architecture(const struct report *report)
{
	struct utsname system;

	return !uname(&system) && strcmp(report_fact(report, "arch") ?: "", system.machine) == 0;
}

static void attach_if(struct bundle *bundle, bool wanted, struct capture *capture, const char *name,
		      const char *about)
{
	if (wanted)
		attach_capture(bundle, capture, name, about);
	else
		free(capture_end(capture));
}

/* If it did not, a perf that gives up for whoever runs the script shows another problem. */
static bool perf_gave_up(const struct result *result)
{
	const json_t *line;
	size_t i;

	json_array_foreach(result->transcript, i, line)
		for_each_item(ending, STRINGS("  (exit status ", "  (SIG"))
			if (text_starts(json_string_value(line) ?: "", ending))
				return true;
	return false;
}

static void attach_script(struct bundle *bundle, const struct report *report,
			  const struct result *result, const char *name)
{
	const struct test_case *test = case_find(result->id);
	struct capture script;

	if (!is_of_this_architecture(report)) {
		bundle_leave_out(
			bundle, name,
			"it needs the workload of the report's architecture; make the bundle there");
		return;
	}
	capture_begin(&script);
	attach_if(bundle,
		  test && by_hand_put(script.page.out, test, result->axes, perf_gave_up(result)),
		  &script, name, "Does the same with perf and a shell alone");
}

static void attach_cell(struct bundle *bundle, const struct report *report,
			const struct result *result)
{
	char *name AUTO_FREE = point_name(result->id, &result->axes);
	const char *folder = FORMAT("cells/%.200s", name);
	struct capture program;

	attach_account(bundle, report, result, folder);
	if (result->axes.route == ROUTE_PERF && result->verdict == VERDICT_FAIL)
		attach_script(bundle, report, result, FORMAT("%s/reproduce.sh", folder));
	/* Whether an obstacle lets a ring be mapped depends on what else is. */
	if (result->verdict != VERDICT_FAIL && json_object_get(result->refusal, "mapped"))
		return;
	capture_begin(&program);
	attach_if(bundle, refusal_put_program(program.page.out, result), &program,
		  FORMAT("%s/reproduce.c", folder), "Makes the refused call again");
}

static bool deserves_folder(const struct result *result, json_t *obstacles)
{
	if (result->verdict != VERDICT_BLOCKED)
		return result->verdict == VERDICT_FAIL ||
		       (result->verdict == VERDICT_ERROR && result->stage != STAGE_WAITING);
	return result->cause_count && !json_object_get(obstacles, result->causes[0]) &&
	       !json_object_set_new(obstacles, result->causes[0], json_null());
}

void attach_cells(struct bundle *bundle, const struct report *report)
{
	json_auto_t *obstacles = json_object();
	bool needed[ABIS] = { 0 };

	for_each_result(result, report) {
		if (!deserves_folder(result, obstacles))
			continue;
		attach_cell(bundle, report, result);
		needed[result->axes.abi] |=
			(result->axes.route == ROUTE_PERF && result->verdict == VERDICT_FAIL) ||
			json_object_get(result->refusal, "probe");
	}
	for (enum abi abi = 0; abi < ABIS; abi++) {
		const struct image image = workload_image(abi == ABI_COMPAT);

		if (needed[abi] && image.size && is_of_this_architecture(report))
			bundle_add(bundle, (struct attachment){
						   FORMAT("workloads/%s", abi_names[abi]),
						   "The program that the reproducers profile",
						   image.bytes, image.size, .executable = true });
	}
}
