#include "runner/guest.h"

#include "probes/file.h"
#include "reports/memory.h"
#include "runner/compose.h"
#include "runner/run.h"
#include "runner/version.h"
#include "runner/wire.h"

#include <string.h>

static struct matrix matrix;

static void send_host(struct observer *observer, const struct matrix *all, json_t *host)
{
	wire_send(json_pack("{s:O}", "host", host));
}

static void send_result(struct observer *observer, const struct cell *cell, json_t *result)
{
	wire_send(json_pack("{s:i, s:O*}", "cell", cell->number, "result", result));
}

static void send_start(struct observer *observer, const struct cell *cell)
{
	send_result(observer, cell, NULL);
}

static bool take_cells(const json_t *cells)
{
	const json_t *json;
	size_t i;

	matrix.cells = allocate(json_array_size(cells) + 1, sizeof(*matrix.cells));
	json_array_foreach(cells, i, json) {
		const char *id = json_string_value(json_object_get(json, "id"));
		struct cell *cell = &matrix.cells[matrix.count++];

		cell->test = id ? case_find(id) : NULL;
		if (!cell->test || !axes_from_json(&cell->axes, json) ||
		    !case_has_cell(cell->test, cell->axes))
			return false;
	}
	return true;
}

int guest_run(void)
{
	struct options options = { .hazardous = true,
				   .perf = file_exists(GUEST_PERF) ? GUEST_PERF : NULL };
	json_t *order = json_load_file(GUEST_ORDER, 0, NULL), *cells;
	struct session session;
	const char *version;

	if (json_unpack(order, "{s:s, s:o, s:i, s:i, s:i}", "version", &version, "cells", &cells,
			"runs", &options.runs, "jobs", &options.jobs, "timeout_ms",
			&options.timeout_ms) ||
	    strcmp(version, PERFCHECK_VERSION) != 0 || !take_cells(cells)) {
		wire_send(json_pack("{s:s}", "error",
				    "the static perfcheck is of another version; build it again"));
		return STATUS_ERROR;
	}
	session_begin(&session, &options, matrix_uses_perf(&matrix));
	session.in_guest = true;
	session.observer = &(struct observer){ send_host, send_start, send_result };
	run_cells(&session, &matrix);
	wire_send(json_pack("{s:o}", "findings", compose_findings(&session)));
	return STATUS_OK;
}
