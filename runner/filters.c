#include "runner/filters.h"

#include "cases/registry.h"
#include "reports/printable.h"

bool pattern_matches(const char *pattern, const char *id)
{
	const struct test_case *test = pattern[0] == '@' ? case_find(id) : NULL;

	return case_matches(test ? test : &(struct test_case){ .id = id }, pattern);
}

/* NULL for none. */
static json_t *patterns_to_json(const char *const *patterns)
{
	json_t *list = patterns && patterns[0] ? json_array() : NULL;

	for_each_item(pattern, patterns)
		json_array_append_new(list, printable_json(pattern));
	return list;
}

/* NULL for both values. */
static json_t *axis_to_json(unsigned int bits, const char *const *names)
{
	return (bits & 3) == 3 ? NULL : json_string(names[bits >> 1 & 1]);
}

static size_t count_patterns(const json_t *filter)
{
	return 1 + json_array_size(json_object_get(filter, "patterns")) +
	       json_array_size(json_object_get(filter, "exclude"));
}

json_t *filters_to_json(const struct options *options)
{
	json_auto_t *filter = json_pack("{s:o*, s:o*, s:o*, s:o*, s:o*}", "patterns",
					patterns_to_json(options->operands), "exclude",
					patterns_to_json(options->excluded), "route",
					axis_to_json(options->routes, route_names), "abi",
					axis_to_json(options->abis, abi_names), "privilege",
					axis_to_json(options->privileges, privilege_names));

	if (count_patterns(filter) > MAX_STORED_PATTERNS)
		usage_error("over the limit of %d patterns", MAX_STORED_PATTERNS);
	return json_object_size(filter) ? json_pack("[O]", filter) : NULL;
}

static bool is_listed(const json_t *filter, const char *list, const char *id)
{
	const json_t *pattern;
	size_t i;

	json_array_foreach(json_object_get(filter, list), i, pattern)
		if (pattern_matches(json_string_value(pattern) ?: "", id))
			return true;
	return false;
}

static bool names(const json_t *filter, const char *id)
{
	return !json_object_get(filter, "patterns") || is_listed(filter, "patterns", id);
}

static bool allows(const json_t *filter, const char *axis, const char *const *values, int value)
{
	const json_t *only = json_object_get(filter, axis);

	return !only || name_index(values, json_string_value(only)) == value;
}

bool filters_pass(const json_t *filters, const char *id, struct axes axes)
{
	const json_t *filter;
	size_t i;

	json_array_foreach(filters, i, filter)
		if (!allows(filter, "route", route_names, axes.route) ||
		    !allows(filter, "abi", abi_names, axes.abi) ||
		    !allows(filter, "privilege", privilege_names, axes.privilege) ||
		    !names(filter, id) || is_listed(filter, "exclude", id))
			return false;
	return true;
}

const char *filters_overlook(const json_t *filters, const char *pattern)
{
	const json_t *filter;
	size_t i;

	for_each_item(test, all_cases())
		json_array_foreach(case_matches(test, pattern) ? filters : NULL, i, filter)
			if (!names(filter, test->id) && !is_listed(filter, "exclude", test->id))
				return test->id;
	return NULL;
}

const json_t *filters_of(const struct report *report)
{
	return json_object_get(report->json, "filters");
}

bool filters_are_sound(const struct report *report)
{
	json_t *filters = json_object_get(report->json, "filters"), *filter;
	size_t i, count = 0;

	json_array_foreach(filters, i, filter) {
		const char *route = "kernel", *abi = "native", *privilege = "caller";

		if (json_unpack(filter, "{s?s, s?s, s?s, s?[s], s?[s]}", "route", &route, "abi",
				&abi, "privilege", &privilege, "patterns", &(const char *){ 0 },
				"exclude", &(const char *){ 0 }) ||
		    name_index(route_names, route) < 0 || name_index(abi_names, abi) < 0 ||
		    name_index(privilege_names, privilege) < 0)
			return false;
		count += count_patterns(filter);
	}
	return (!filters || json_is_array(filters)) && count <= MAX_STORED_PATTERNS;
}

/* Every member of the list names a cell. */
static void sift(json_t *report, const char *field, const json_t *filters)
{
	json_t *kept, *json;
	size_t i;

	if (!json_object_get(report, field))
		return;
	kept = json_array();
	json_array_foreach(json_object_get(report, field), i, json) {
		const struct result cell = change_cell(json);

		if (filters_pass(filters, cell.id, cell.axes))
			json_array_append(kept, json);
	}
	json_object_set_new(report, field, kept);
}

bool filters_apply(struct report *report, const struct options *options)
{
	json_auto_t *filters = filters_to_json(options);
	char error[REPORT_ERROR_SIZE];
	json_t *json = report->json;

	if (!filters)
		return true;
	json_incref(json);
	report_free(report);
	sift(json, "results", filters);
	sift(json, "changes", filters);
	if (json_object_get(json, "filters"))
		json_array_extend(json_object_get(json, "filters"), filters);
	else
		json_object_set(json, "filters", filters);
	return report_from_json(report, json, error) && report->result_count;
}
