#include "runner/refusal.h"

#include "cases/causes/causes.h"
#include "probes/attr.h"
#include "probes/pmu.h"
#include "probes/tracefs.h"
#include "probes/workload.h"

#include <inttypes.h>
#include <string.h>

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

struct wanted_event {
	struct perf_event_attr attr;
	/* May be NULL. */
	const char *pmu;
};

struct call {
	const char *name, *error, *tracepoint;
	struct wanted_event event, leader;
	int pid, cpu, flags, grouped;
	json_int_t mapped;
	const char *probe_file;
	json_t *sites;
};

static bool is_made_of(const char *text, const char *characters)
{
	return text && text[0] && strlen(text) < 200 && !text[strspn(text, characters)];
}

static bool take_event(struct wanted_event *event, const json_t *attr)
{
	for (enum attr_field field = 0; field < ATTR_FIELD_COUNT; field++) {
		const json_t *value = json_object_get(attr, attr_name(field));

		if (value && !is_made_of(json_string_value(value), "0123456789abcdefx"))
			return false;
		attr_set(&event->attr, field,
			 value ? strtoull(json_string_value(value), NULL, 16) : 0);
	}
	/* The probe PMUs' events point at strings, which no report has. */
	return json_is_object(attr) &&
	       (!event->pmu || (is_made_of(event->pmu, WORD) && !strstr(event->pmu, "probe")));
}

/* A uprobe's offsets are those of one build's workload. */
static bool take_probe(struct call *call, json_t *probe)
{
	const char *type, *place;
	json_int_t workload;
	json_t *site;
	size_t i;

	if (json_unpack(probe, "{s:s, s:o, s:I}", "file", &call->probe_file, "sites", &call->sites,
			"workload", &workload))
		return false;
	json_array_foreach(call->sites, i, site)
		if (json_unpack(site, "[s, s]", &type, &place) ||
		    name_index(STRINGS("p", "r"), type) < 0 ||
		    !is_made_of(place, WORD " +-=:%$()@."))
			return false;
	return strcmp(call->probe_file, dynevent_file(KPROBE)) == 0 ||
	       (strcmp(call->probe_file, dynevent_file(UPROBE)) == 0 &&
		workload == workload_checksum());
}

static bool take_call(struct call *call, json_t *json)
{
	json_t *attr, *leader = NULL, *probe = NULL;

	if (json_unpack(json, "{s:s, s:s, s:o, s:i, s:i, s:b, s:i, s?s, s?o, s?s, s?s, s?o, s?I}",
			"call", &call->name, "errno", &call->error, "attr", &attr, "pid",
			&call->pid, "cpu", &call->cpu, "grouped", &call->grouped, "flags",
			&call->flags, "pmu", &call->event.pmu, "leader", &leader, "leader_pmu",
			&call->leader.pmu, "tracepoint", &call->tracepoint, "probe", &probe,
			"mapped", &call->mapped))
		return false;
	if (!is_made_of(call->error, WORD) || call->error[0] != 'E' ||
	    strcmp(call->error, "EMFILE") == 0 || (call->flags & PERF_FLAG_PID_CGROUP) ||
	    !take_event(&call->event, attr))
		return false;
	if (call->grouped &&
	    (!take_event(&call->leader, leader) || call->leader.attr.type == PERF_TYPE_TRACEPOINT))
		return false;
	if ((probe && !take_probe(call, probe)) ||
	    (call->tracepoint && !is_made_of(call->tracepoint, WORD "/")) ||
	    (call->event.attr.type == PERF_TYPE_TRACEPOINT && !probe && !call->tracepoint))
		return false;
	return strcmp(call->name, "perf_event_open") == 0 ||
	       (strcmp(call->name, "mmap") == 0 && call->mapped > 0);
}

static const char preamble[] =
	"#define _GNU_SOURCE\n#include <errno.h>\n#include <fcntl.h>\n#include <grp.h>\n#include <linux/perf_event.h>\n#include <signal.h>\n"
	"#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/mman.h>\n#include <sys/prctl.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n\n"
	"#define ENOTSUPP 524\n"
	"#define MUST(ok) ((ok) ? (void)0 : (perror(#ok), exit(2)))\n\n";

static const char number_reader[] =
	"static unsigned int number_in(const char *path)\n{\n"
	"\tFILE *file = fopen(path, \"r\");\n\tunsigned int number;\n\n"
	"\tMUST(file && fscanf(file, \"%u\", &number) == 1);\n\tfclose(file);\n\treturn number;\n}\n\n";

static const char probe_remover[] =
	"static int probes, event = -1;\n\n"
	"static void remove_probe(void)\n{\n\tclose(event);\n\tdprintf(probes, \"-:reproduce/probe\\n\");\n}\n\n";

static const char idler[] =
	"static pid_t idle_child(void)\n{\n\tint parent[2];\n\tpid_t pid;\n\tchar byte;\n\n"
	"\tMUST(pipe(parent) == 0 && (pid = fork()) >= 0);\n"
	"\tif (pid == 0)\n\t\t_exit(close(parent[1]) || read(parent[0], &byte, 1));\n\treturn pid;\n}\n\n";

/* The kernel looks at a uprobe's instruction only once some task has mapped the file. */
static const char workload_starter[] =
	"static pid_t idle_child(const char *program)\n{\n\tint input[2], output[2];\n\tpid_t pid;\n\tchar ready;\n\n"
	"\tMUST(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 && (pid = fork()) >= 0);\n"
	"\tif (pid == 0) {\n\t\tdup2(input[0], 0);\n\t\tdup2(output[1], 3);\n"
	"\t\t_exit(execl(program, program, \"twins\", \"0\", NULL));\n\t}\n"
	"\tMUST(close(output[1]) == 0 && read(output[0], &ready, 1) == 1);\n\treturn pid;\n}\n\n";

static bool has_uprobe(const struct call *call)
{
	return call->sites && strcmp(call->probe_file, dynevent_file(UPROBE)) == 0;
}

static void put_attr(FILE *out, const char *name, const struct perf_event_attr *attr)
{
	fprintf(out, "static struct perf_event_attr %s = {\n", name);
	for (enum attr_field field = 0; field < ATTR_FIELD_COUNT; field++)
		if (attr_get(attr, field))
			fprintf(out, "\t.%s = %#" PRIx64 ",\n", attr_name(field),
				attr_get(attr, field));
	fputs("};\n\n", out);
}

static void put_probe(FILE *out, const struct call *call)
{
	const json_t *site;
	size_t i;

	fprintf(out,
		"\tMUST((probes = open(\"" TRACEFS_HOME
		"/%s\", O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0);\n\tatexit(remove_probe);\n",
		call->probe_file);
	json_array_foreach(call->sites, i, site)
		fprintf(out,
			"\tMUST(dprintf(probes, \"%s:reproduce/probe %%s\\n\", %s\"%s\") > 0);\n",
			json_string_value(json_array_get(site, 0)),
			has_uprobe(call) ? "WORKLOAD \":\" " : "",
			json_string_value(json_array_get(site, 1)));
}

static void put_type(FILE *out, const char *name, const struct wanted_event *event)
{
	if (event->pmu)
		fprintf(out, "\t%s.type = number_in(\"" PMU_DIRECTORY "/%s/type\");\n", name,
			event->pmu);
}

static void put_main(FILE *out, const struct call *call, const struct result *result)
{
	const bool maps = strcmp(call->name, "mmap") == 0;

	fprintf(out, "int main(void)\n{\n\tint pid = %d, group = -1, %srefusal;\n\n",
		call->pid > 1 ? 0 : call->pid, call->sites ? "" : "event, ");
	if (call->sites)
		put_probe(out, call);
	if (call->sites || call->tracepoint)
		fprintf(out, "\tattr.config = number_in(\"" TRACEFS_HOME "/events/%s/id\");\n",
			call->sites ? "reproduce/probe" : call->tracepoint);
	put_type(out, "attr", &call->event);
	if (call->grouped)
		put_type(out, "leader", &call->leader);
	if (result->axes.privilege == PRIVILEGE_UNPRIVILEGED)
		fputs("\tif (geteuid() == 0)\n\t\tMUST(!setgroups(0, NULL) && !setgid(65534) && !setuid(65534) &&\n\t\t     !prctl(PR_SET_DUMPABLE, 1));\n",
		      out);
	if (call->pid > 1)
		fprintf(out, "\tpid = idle_child(%s);\n", has_uprobe(call) ? "WORKLOAD" : "");
	if (call->grouped)
		fprintf(out,
			"\tMUST((group = syscall(SYS_perf_event_open, &leader, pid, %d, -1, 0UL)) >= 0);\n",
			call->cpu);
	fprintf(out, "\n\tevent = syscall(SYS_perf_event_open, &attr, pid, %d, group, %#xUL);\n",
		call->cpu, call->flags);
	if (maps)
		fprintf(out,
			"\tMUST(event >= 0);\n\tsize_t page = getpagesize(), size = page;\n\n\twhile (size < %lld)\n\t\tsize *= 2;\n"
			"\tvoid *ring = mmap(NULL, page + size, PROT_READ | PROT_WRITE, MAP_SHARED, event, 0);\n\n",
			call->mapped);
	fprintf(out,
		"\trefusal = %s ? errno : 0;\n\tprintf(\"%s: %%s\\n\", refusal ? strerror(refusal) : \"accepted\");\n"
		"\treturn refusal == %s ? 1 : refusal ? 2 : 0;\n}\n",
		maps ? "ring == MAP_FAILED" : "event < 0", call->name, call->error);
}

bool refusal_put_program(FILE *out, const struct result *result)
{
	struct call call = { 0 };

	if (!take_call(&call, result->refusal))
		return false;
	/* A child would be the caller's own. */
	if (result->cause_count && strcmp(result->causes[0], other_users_process.id) == 0)
		call.pid = 1;
	fprintf(out,
		"/*\n * perfcheck saw %s refused with %s. In this folder, and as the same user:\n *\n *   cc -o reproduce reproduce.c && ./reproduce\n *\n"
		" * Exit status: 1 refused in the same way, 0 accepted, 2 anything else.\n */\n%s",
		call.name, call.error, preamble);
	if (has_uprobe(&call))
		fprintf(out, "#define WORKLOAD \"../../workloads/%s\"\n\n",
			abi_names[result->axes.abi]);
	if (call.grouped)
		put_attr(out, "leader", &call.leader.attr);
	put_attr(out, "attr", &call.event.attr);
	if (call.sites || call.tracepoint || call.event.pmu || (call.grouped && call.leader.pmu))
		fputs(number_reader, out);
	if (call.sites)
		fputs(probe_remover, out);
	if (call.pid > 1)
		fputs(has_uprobe(&call) ? workload_starter : idler, out);
	put_main(out, &call, result);
	return true;
}
