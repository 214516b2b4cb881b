/* Many machines' reports, boiled down one at a time, so that none of them need be kept. */
#pragma once

#include "reports/document.h"
#include "reports/report.h"

struct machine_record {
	/* No two machines have the same label. The owner of these strings is @json. */
	const char *label, *conclusion;
	json_t *json;
	enum status status;
	/* For each case, the gravest verdict of its cells. Machines that are alike share it. */
	json_t *cases;
	size_t kind;
};

struct fleet {
	struct machine_record *machines;
	size_t count;
	/* Each has "cases" and "machines", a list of labels. */
	json_t *kinds;
	/* As in a report, each with a list of "machines" too. */
	json_t *causes;
	/* For fleet.c. */
	json_t *labels, *kind_of_cases;
};

/* @most is how many reports there will be. */
void fleet_begin(struct fleet *fleet, size_t most);
void fleet_add(struct fleet *fleet, const struct report *report, const char *label);
void fleet_free(struct fleet *fleet);

/* For a member of "cases". */
enum verdict fleet_verdict(const json_t *verdict);
/* The gravest of the machines'. */
enum status fleet_status(const struct fleet *fleet);

json_t *fleet_to_json(const struct fleet *fleet);
/* Unless @verbose, a case that passes everywhere has no row, and long lists are cut. */
void fleet_put(const struct document *document, const struct fleet *fleet, bool verbose);
