#include "runner/refusal.h"

#include "probes/attr.h"
#include "probes/pmu.h"
#include "probes/workload.h"
#include "reports/printable.h"
#include "runner/secrets.h"

#include <inttypes.h>
#include <string.h>

/* Numbers are hexadecimal strings, since JSON readers lose the top bits of a mask. */
static json_t *attr_to_json(const struct perf_event_attr *attr)
{
	json_t *json = json_object();

	for (enum attr_field field = 0; field < ATTR_FIELD_COUNT; field++) {
		const char *value = FORMAT("%#" PRIx64, attr_get(attr, field));

		/* Of all the fields, only a breakpoint's can hold a kernel address. */
		if (attr_get(attr, field))
			json_object_set_new(
				json, attr_name(field),
				json_string(field == ATTR_config1 ? CLEAN(value) : value));
	}
	return json;
}

/* Such a PMU's type differs from boot to boot. */
static json_t *pmu_to_json(const struct perf_event_attr *attr)
{
	struct pmu pmu;

	return attr->type >= PERF_TYPE_MAX && !pmu_find_type(attr->type, &pmu) ?
		       printable_json(pmu.name) :
		       NULL;
}

/* From "p:GROUP/EVENT PATH:OFFSET ARGUMENTS" to ["p", "OFFSET ARGUMENTS"]; a kprobe has no path. */
static json_t *probe_to_json(const struct definitions *probe)
{
	json_t *sites = probe->lines[0] ? json_array() : NULL;

	for (char *rest = FORMAT("%s", probe->lines), *line; (line = text_line(&rest));) {
		const char *place = line + strcspn(line, " ");

		if (probe->kind == UPROBE)
			place += strcspn(place, ":");
		json_array_append_new(sites, json_pack("[s#, o]", line, 1,
						       printable_json(CLEAN(place + !!*place))));
	}
	return sites ? json_pack("{s:s, s:o, s:I}", "file", dynevent_file(probe->kind), "sites",
				 sites, "workload", (json_int_t)workload_checksum()) :
		       NULL;
}

json_t *refusal_to_json(const struct refusal *refusal)
{
	const struct request *request = &refusal->request;
	json_t *json;

	if (!refusal->call[0])
		return NULL;
	json = json_pack("{s:s, s:s, s:o, s:i, s:i, s:b, s:i}", "call", refusal->call, "errno",
			 errno_name(refusal->error), "attr", attr_to_json(&request->attr), "pid",
			 request->pid, "cpu", request->cpu, "grouped", request->group_fd >= 0,
			 "flags", (int)request->flags);
	json_object_update_new(
		json,
		json_pack("{s:o*, s:o*, s:o*, s:o*, s:o*, s:o*}", "pmu",
			  pmu_to_json(&request->attr), "leader",
			  refusal->leader.size ? attr_to_json(&refusal->leader) : NULL,
			  "leader_pmu", pmu_to_json(&refusal->leader), "tracepoint",
			  refusal->tracepoint[0] ? printable_json(refusal->tracepoint) : NULL,
			  "probe", probe_to_json(&refusal->probe), "mapped",
			  refusal->mapped ? json_integer((json_int_t)refusal->mapped) : NULL));
	return json;
}
