#include "runner/filters.h"

#include "reports/printable.h"
#include "runner/matrix.h"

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

json_t *filters_to_json(const struct options *options)
{
	json_auto_t *filter = json_pack("{s:o*, s:o*, s:o*, s:o*, s:o*}", "patterns",
					patterns_to_json(options->operands), "exclude",
					patterns_to_json(options->excluded), "route",
					axis_to_json(options->routes, route_names), "abi",
					axis_to_json(options->abis, abi_names), "privilege",
					axis_to_json(options->privileges, privilege_names));

	return json_object_size(filter) ? json_pack("[O]", filter) : NULL;
}

static bool matches(const char *id, const json_t *patterns)
{
	const char *list[MAX_STORED_PATTERNS + 1];
	size_t count = 0;

	while (count < MAX_STORED_PATTERNS &&
	       (list[count] = json_string_value(json_array_get(patterns, count))))
		count++;
	list[count] = NULL;
	return matrix_matches_any(id, list);
}

static bool allows(const json_t *filter, const char *axis, const char *const *names, int value)
{
	const json_t *only = json_object_get(filter, axis);

	return !only || name_index(names, json_string_value(only)) == value;
}

static bool all_let_through(const json_t *filters, const struct result *cell)
{
	const json_t *filter;
	size_t i;

	json_array_foreach(filters, i, filter) {
		const json_t *patterns = json_object_get(filter, "patterns");

		if (!allows(filter, "route", route_names, cell->axes.route) ||
		    !allows(filter, "abi", abi_names, cell->axes.abi) ||
		    !allows(filter, "privilege", privilege_names, cell->axes.privilege) ||
		    (patterns && !matches(cell->id, patterns)) ||
		    matches(cell->id, json_object_get(filter, "exclude")))
			return false;
	}
	return true;
}

bool filters_let_through(const struct result *cell, const void *report)
{
	return all_let_through(json_object_get(((const struct report *)report)->json, "filters"),
			       cell);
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
		count += 1 + json_array_size(json_object_get(filter, "patterns")) +
			 json_array_size(json_object_get(filter, "exclude"));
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

		if (all_let_through(filters, &cell))
			json_array_append(kept, json);
	}
	json_object_set_new(report, field, kept);
}

void filters_apply(struct report *report, const struct options *options)
{
	json_auto_t *filters = filters_to_json(options);
	char error[REPORT_ERROR_SIZE];
	json_t *json = report->json;

	if (!filters)
		return;
	json_incref(json);
	report_free(report);
	sift(json, "results", filters);
	sift(json, "changes", filters);
	if (json_object_get(json, "filters"))
		json_array_extend(json_object_get(json, "filters"), filters);
	else
		json_object_set(json, "filters", filters);
	if (!report_from_json(report, json, error) || !report->result_count)
		usage_error("the filters leave no cell of the report");
}
