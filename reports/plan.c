#include "reports/plan.h"

#include "reports/memory.h"
#include "reports/page.h"
#include "reports/printable.h"

#include <stdlib.h>
#include <string.h>

static int by_gain(const void *a, const void *b)
{
	const struct remedy *left = a, *right = b;

	if (left->cells != right->cells)
		return left->cells > right->cells ? -1 : 1;
	return strcmp(left->id, right->id);
}

static int to_apply(const void *a, const void *b)
{
	const struct remedy *left = a, *right = b;

	if (left->rank != right->rank)
		return left->rank < right->rank ? -1 : 1;
	return by_gain(a, b);
}

static void note(struct plan *plan, json_t *places, const struct result *result, size_t rank)
{
	const char *id = result->causes[rank];
	struct remedy *remedy;

	if (!json_object_get(places, id))
		json_object_set_new(places, id, json_integer((json_int_t)plan->count++));
	remedy = &plan->remedies[json_integer_value(json_object_get(places, id))];
	if (!remedy->id || (result->verdict == VERDICT_FAIL && !remedy->failures)) {
		remedy->id = id;
		remedy->example = result;
		remedy->evidence = result->evidence[rank];
	}
	remedy->cells++;
	remedy->failures += result->verdict == VERDICT_FAIL;
	remedy->rank = rank > remedy->rank ? rank : remedy->rank;
}

struct plan plan_make(const struct report *report, enum plan_order order)
{
	const size_t most = json_object_size(json_object_get(report->json, "causes"));
	struct plan plan = { .remedies = allocate(most + 1, sizeof(*plan.remedies)) };
	json_auto_t *places = json_object();

	for_each_result(result, report)
		for (size_t rank = 0; rank < result->cause_count; rank++)
			note(&plan, places, result, rank);
	qsort(plan.remedies, plan.count, sizeof(*plan.remedies),
	      order == ORDER_BY_GAIN ? by_gain : to_apply);
	return plan;
}

/* merge_config.sh takes an option's full name in a comment for part of its value. */
void plan_put_kconfig(FILE *out, const struct cause *cause, json_t *seen)
{
	const size_t before = json_object_size(seen);

	for_each_fix(fix, cause) {
		if (fix->kind != FIX_KCONFIG || !fix->paste)
			continue;
		for (const char *line = fix->paste; *(line += strspn(line, "\n"));
		     line += strcspn(line, "\n")) {
			const size_t length = strcspn(line, "\n");

			if (json_object_getn(seen, line, length))
				continue;
			if (json_object_size(seen) == before)
				page_paragraph(&(struct page){ .out = out, .margin = "# " }, "",
					       "%s", cause->id);
			json_object_setn_new(seen, line, length, json_null());
			printable_write(out, line, length);
			putc('\n', out);
		}
	}
}
