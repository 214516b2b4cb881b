#include "reports/result.h"

#include "reports/printable.h"

#include <stdio.h>
#include <string.h>

/* Entries 1 and up, or NULL if there are none. */
static json_t *further(const char *const *strings, size_t count)
{
	json_t *list = count > 1 ? json_array() : NULL;

	for (size_t i = 1; i < count; i++)
		json_array_append_new(list, printable_json(strings[i]));
	return list;
}

json_t *cell_to_json(const char *id, struct axes axes)
{
	return json_pack("{s:s, s:s, s:s, s:s}", "id", id, "route", route_names[axes.route], "abi",
			 abi_names[axes.abi], "privilege", privilege_names[axes.privilege]);
}

json_t *result_to_json(const struct result *result)
{
	json_t *json = cell_to_json(result->id, result->axes);

	json_object_update_new(
		json, json_pack("{s:s, s:s*, s:o, s:o*, s:o*, s:o*, s:o*, s:O*, s:O*, s:b, s:I}",
				"verdict", verdict_names[result->verdict], "cause",
				result->causes[0], "evidence", printable_json(result->evidence[0]),
				"expected", printable_json(result->expected), "observed",
				printable_json(result->observed), "also",
				further(result->causes, result->cause_count), "also_evidence",
				further(result->evidence, result->cause_count), "refusal",
				result->refusal, "console", result->console, "opens_event",
				result->opens_event, "ms", result->ms));
	json_object_update_new(json, json_pack("{s:O*, s:O*, s:o*}", "transcript",
					       result->transcript, "runs", result->runs, "flaky",
					       result->flaky ? json_true() : NULL));
	return json;
}

static bool take_further(struct result *result, const json_t *causes, const json_t *evidence)
{
	const json_t *cause;
	size_t i;

	if (!causes)
		return true;
	if (!json_is_array(causes) || json_array_size(causes) >= MAX_REASONS || !result->causes[0])
		return false;
	json_array_foreach(causes, i, cause) {
		const char *text = json_string_value(json_array_get(evidence, i));

		if (!json_is_string(cause))
			return false;
		result->causes[result->cause_count] = json_string_value(cause);
		result->evidence[result->cause_count++] = text ? text : "";
	}
	return true;
}

static int named(const char *const *names, const json_t *json, const char *key)
{
	return name_index(names, json_string_value(json_object_get(json, key)));
}

bool axes_from_json(struct axes *axes, const json_t *json)
{
	const int route = named(route_names, json, "route"), abi = named(abi_names, json, "abi");
	const int privilege = named(privilege_names, json, "privilege");

	*axes = (struct axes){ route, abi, privilege };
	return route >= 0 && abi >= 0 && privilege >= 0;
}

const char *result_from_json(struct result *result, json_t *json)
{
	const char *route_name, *abi_name, *privilege_name, *verdict_name;
	const int stage = named(stage_names, json, "unfinished");
	int verdict, opens_event = true;
	json_t *also = NULL, *also_evidence = NULL;

	*result = (struct result){ .json = json, .change = CHANGE_NONE };
	if (json_unpack(json, "{s:s, s:s, s:s, s:s, s:s, s:s}", "id", &result->id, "route",
			&route_name, "abi", &abi_name, "privilege", &privilege_name, "verdict",
			&verdict_name, "evidence", &result->evidence[0]))
		return "needs an id, route, abi, privilege, verdict and evidence, all strings";
	if (json_unpack(json, "{s?s, s?s, s?s, s?o, s?o, s?o, s?b, s?I}", "cause",
			&result->causes[0], "expected", &result->expected, "observed",
			&result->observed, "also", &also, "also_evidence", &also_evidence,
			"refusal", &result->refusal, "opens_event", &opens_event, "ms",
			&result->ms))
		return "has a field of the wrong type";

	verdict = name_index(verdict_names, verdict_name);
	if (!axes_from_json(&result->axes, json))
		return "has an unknown route, abi or privilege";
	if (verdict < 0)
		return "has an unknown verdict";
	result->console = json_object_get(json, "console");
	result->transcript = json_object_get(json, "transcript");
	result->runs = json_object_get(json, "runs");
	result->flaky = json_is_true(json_object_get(json, "flaky"));
	result->required = json_is_true(json_object_get(json, "required"));
	result->stage = stage < 0 ? STAGE_DONE : (enum stage)stage;
	result->verdict = verdict;
	result->opens_event = opens_event;
	result->cause_count = result->causes[0] != NULL;
	return take_further(result, also, also_evidence) ? NULL : "has a bad \"also\" list";
}

static int position(struct axes axes)
{
	return (int)((axes.privilege * ROUTES + axes.route) * ABIS + axes.abi);
}

int result_compare(const struct result *a, const struct result *b)
{
	int by_id = strcmp(a->id, b->id);

	return by_id ? by_id : position(a->axes) - position(b->axes);
}

const char *axes_text(struct axes axes, char text[AXES_TEXT_SIZE])
{
	snprintf(text, AXES_TEXT_SIZE, "%s%s%s", route_names[axes.route],
		 axes.abi == ABI_COMPAT ? ", compat" : "",
		 axes.privilege == PRIVILEGE_UNPRIVILEGED ? ", unprivileged" : "");
	return text;
}
