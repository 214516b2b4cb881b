#include "cases/outcome.h"

#include "cases/registry.h"
#include "probes/tracefs.h"

#include <string.h>

void outcome_vadd(struct outcome *outcome, const struct cause *cause, const char *format,
		  va_list arguments)
{
	const size_t next = outcome->cause_count;

	for (size_t i = 0; i < next; i++)
		if (outcome->causes[i] == cause)
			return;
	if (next == MAX_REASONS)
		return;
	outcome->causes[next] = cause;
	outcome->evidence[next][0] = '\0';
	text_vappend(outcome->evidence[next], EVIDENCE_SIZE, format, arguments);
	outcome->cause_count++;
	outcome->verdict = cause_verdict(outcome->causes[0]);
	outcome->concluded = true;
}

void outcome_add(struct outcome *outcome, const struct cause *cause, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	outcome_vadd(outcome, cause, format, arguments);
	va_end(arguments);
}

void outcome_vset(struct outcome *outcome, enum verdict verdict, const char *format,
		  va_list arguments)
{
	/* An argument may be the evidence that this replaces. */
	char evidence[EVIDENCE_SIZE] = "";

	text_vappend(evidence, sizeof(evidence), format, arguments);
	*outcome = (struct outcome){ .concluded = true, .verdict = verdict };
	TEXT_SET(outcome->evidence[0], "%s", evidence);
}

void outcome_set(struct outcome *outcome, enum verdict verdict, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	outcome_vset(outcome, verdict, format, arguments);
	va_end(arguments);
}

void outcome_note_refusal(struct outcome *outcome, const char *call, int error,
			  const struct request *request)
{
	const char *tracepoint = request->attr.type == PERF_TYPE_TRACEPOINT ?
					 tracepoint_name(request->attr.config) :
					 NULL;
	const struct request *leader = event_leader(request->group_fd);
	struct refusal *refusal = &outcome->refusal;

	if (refusal->call[0])
		return;
	*refusal = (struct refusal){ .error = abs(error), .request = *request };
	TEXT_SET(refusal->call, "%s", call);
	if (leader)
		refusal->leader = leader->attr;
	if (tracepoint && strstr(dynevent_defined()->lines, FORMAT(":%s ", tracepoint)))
		refusal->probe = *dynevent_defined();
	else if (tracepoint)
		TEXT_SET(refusal->tracepoint, "%s", tracepoint);
}
