/* A fleet for a person: the machines, the matrix of machines by cases, and the machines by cause.
 */
#include "reports/fleet.h"

#include "reports/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LABELS_LISTED = 12 };

static void put_machines(const struct document *document, const struct fleet *fleet)
{
	json_t *items = json_array();

	for (const struct machine_record *machine = fleet->machines;
	     machine < fleet->machines + fleet->count; machine++) {
		json_auto_t *note = json_sprintf(
			"column %zu. Linux %s on %s. %s.", machine->kind + 1,
			json_string_value(json_object_get(machine->json, "kernel")) ?: "?",
			json_string_value(json_object_get(machine->json, "arch")) ?: "?",
			machine->conclusion);

		item_add(items,
			 (struct item){ machine->status == STATUS_OK ? MARK_DONE : MARK_TO_DO,
					machine->label, json_string_value(note) });
	}
	document_list(document, items);
}

static void put_labels(const struct document *document, const char *start, const json_t *labels,
		       bool verbose)
{
	const size_t count = json_array_size(labels),
		     listed = verbose || count <= LABELS_LISTED ? count : LABELS_LISTED;
	struct capture text;

	capture_begin(&text);
	for (size_t i = 0; i < listed; i++)
		fprintf(text.page.out, "%s%s", i ? ", " : "", row_text(labels, i));
	if (listed < count)
		fprintf(text.page.out, " and %zu more", count - listed);
	document_paragraph(document, "%s: %s", start, capture_end(&text));
	free(text.text);
}

struct entry {
	const char *key;
	json_t *value;
};

/* The members of @object, and then one with no key. The caller frees them. */
static struct entry *sorted(json_t *object, int (*compare)(const void *, const void *))
{
	struct entry *entries = allocate(json_object_size(object) + 1, sizeof(*entries)), one;
	size_t count = 0;

	json_object_foreach(object, one.key, one.value)
		entries[count++] = one;
	qsort(entries, count, sizeof(*entries), compare);
	return entries;
}

static int by_key(const void *a, const void *b)
{
	return strcmp(((const struct entry *)a)->key, ((const struct entry *)b)->key);
}

static json_t *of_kind(const struct fleet *fleet, size_t kind, const char *field)
{
	return json_object_get(json_array_get(fleet->kinds, kind), field);
}

static void add_row(json_t *rows, const struct fleet *fleet, size_t first, size_t end,
		    const char *id, bool verbose)
{
	json_auto_t *row = json_pack("[s]", id);
	bool all_pass = true;

	for (size_t kind = first; kind < end; kind++) {
		json_t *verdict = json_object_get(of_kind(fleet, kind, "cases"), id);

		all_pass &= verdict && fleet_verdict(verdict) == VERDICT_PASS;
		json_array_append_new(row, verdict ? json_incref(verdict) : json_string("-"));
	}
	if (verbose || !all_pass)
		json_array_append(rows, row);
}

/* A table has rows only for its own columns' cases, so the whole grows no faster than the input. */
static void put_table(const struct document *document, const struct fleet *fleet, size_t first,
		      size_t end, bool verbose)
{
	json_t *heads = json_pack("[s]", "Case"), *rows = json_pack("[o]", heads);
	json_auto_t *cases = json_object();
	struct entry *ids;

	for (size_t kind = first; kind < end; kind++) {
		json_t *number = json_sprintf("%zu", kind + 1);

		put_labels(document, json_string_value(number), of_kind(fleet, kind, "machines"),
			   verbose);
		json_array_append_new(heads, number);
		json_object_update(cases, of_kind(fleet, kind, "cases"));
	}
	ids = sorted(cases, by_key);
	for (const struct entry *id = ids; id->key; id++)
		add_row(rows, fleet, first, end, id->key, verbose);
	free(ids);
	document_table(document, rows);
}

static size_t machines_with(const void *cause)
{
	return json_array_size(json_object_get(((const struct entry *)cause)->value, "machines"));
}

static int by_machines(const void *a, const void *b)
{
	if (machines_with(a) != machines_with(b))
		return machines_with(a) > machines_with(b) ? -1 : 1;
	return by_key(a, b);
}

static void put_causes(const struct document *document, const struct fleet *fleet, bool verbose)
{
	struct entry *causes = sorted(fleet->causes, by_machines);

	for (const struct entry *entry = causes; entry->key; entry++) {
		struct cause cause;

		if (entry == causes)
			document_heading(document, 2, "Machines by cause");
		cause_from_json(&cause, entry->key, entry->value);
		document_heading(document, 3, "%s (%s): %zu of %zu machines", cause.id,
				 layer_names[cause.layer], machines_with(entry), fleet->count);
		document_paragraph(document, "%s", cause.summary);
		put_labels(document, "On", json_object_get(entry->value, "machines"), verbose);
		document_fixes(document, &cause);
	}
	free(causes);
}

void fleet_put(const struct document *document, const struct fleet *fleet, bool verbose)
{
	const size_t kinds = json_array_size(fleet->kinds), columns = document->markup->columns;

	document_heading(document, 1, "Profiling on %zu machines", fleet->count);
	put_machines(document, fleet);
	document_heading(document, 2, "Machines by case");
	document_paragraph(
		document,
		"A case has the gravest verdict of its cells. Machines with the same verdicts share a column.%s",
		verbose ? "" : " A case that passes in every column has no row.");
	for (size_t first = 0; first < kinds; first += columns) {
		const size_t end = first + columns < kinds ? first + columns : kinds;

		if (kinds > columns)
			document_heading(document, 3, "Columns %zu to %zu", first + 1, end);
		put_table(document, fleet, first, end, verbose);
	}
	put_causes(document, fleet, verbose);
}
