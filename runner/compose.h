/* From a finished run to its report. All text from the machine is redacted on the way. */
#pragma once

#include "runner/matrix.h"
#include "runner/session.h"

json_t *compose_result(const struct cell *cell);

json_t *compose_findings(const struct session *session);
void compose_finding(json_t *findings, const char *kind, const char *text);

/* Adds the causes that @results name. The caller keeps its references to the parts. */
void compose_report(struct report *report, json_t *host, json_t *results, json_t *findings,
		    long long ms);
