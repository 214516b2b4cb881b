#include "runner/facts.h"

#include "probes/file.h"
#include "probes/host.h"
#include "probes/platform.h"
#include "probes/pmu.h"
#include "probes/task.h"
#include "probes/text.h"
#include "reports/printable.h"
#include "runner/secrets.h"

#include <string.h>
#include <sys/utsname.h>
#include <zlib.h>

static void set_text(json_t *host, const char *name, const char *text)
{
	if (text && text[0])
		json_object_set_new(host, name, printable_json(text));
}

/* Whoever builds a kernel or a perf can put their own name in its version. */
static void set_version(json_t *host, const char *name, const char *text)
{
	set_text(host, name, CLEAN(text));
}

static json_t *pmus(void)
{
	struct pmu *all AUTO_FREE = NULL;
	const int count = pmu_list(&all);
	json_t *names = json_array();

	for (int i = 0; i < count; i++)
		json_array_append_new(names, printable_json(all[i].name));
	return names;
}

static json_t *sysctls(void)
{
	json_t *values = json_object();

	for_each_item(name, STRINGS("perf_event_paranoid", "perf_event_max_sample_rate",
				    "perf_event_max_stack", "perf_event_mlock_kb", "kptr_restrict",
				    "dmesg_restrict", "nmi_watchdog", "panic_on_warn")) {
		const long value = host_sysctl(name);

		if (value != SYSCTL_ABSENT)
			json_object_set_new(values, name, json_integer(value));
	}
	return values;
}

static json_t *capabilities(void)
{
	const uint64_t held = task_capabilities();
	json_t *names = json_array();

	for (int capability = 0; capability < 64; capability++)
		if ((held >> capability & 1) && task_capability_name(capability))
			json_array_append_new(names, json_string(task_capability_name(capability)));
	return names;
}

static json_t *words(const char *text)
{
	json_t *list = json_array();

	for (char *rest = FORMAT("%s", text), *word; (word = strsep(&rest, " "));)
		if (word[0])
			json_array_append_new(list, printable_json(word));
	return list;
}

/* Enough to tell one boot from the next, and too little to give its id away. */
static const char *boot_token(void)
{
	static char token[16];
	char id[64];

	if (file_read_line("/proc/sys/kernel/random/boot_id", id, sizeof(id)))
		return NULL;
	return TEXT_SET(token, "%08lx", crc32(0, (const unsigned char *)id, strlen(id)));
}

json_t *facts_gather(const struct perf_tool *perf)
{
	const struct platform platform = platform_identify();
	const long taint = host_sysctl("tainted");
	json_t *host = json_object();
	struct utsname system = { 0 };

	uname(&system);
	set_version(host, "kernel", system.release);
	set_version(host, "kernel_build", system.version);
	set_text(host, "boot", boot_token());
	json_object_set_new(host, "boot_options", secrets_boot_options());
	set_text(host, "arch", system.machine);
	if (perf && perf->version[0]) {
		set_version(host, "perf", perf->version);
		json_object_set_new(host, "perf_lacks", words(perf->lacks));
	}
	set_text(host, "distribution", platform.distribution);
	set_text(host, "family", platform.family);
	set_text(host, "cpu", platform.cpu);
	json_object_set_new(host, "cpus", json_integer(sysconf(_SC_NPROCESSORS_ONLN)));
	set_text(host, "hypervisor", platform.hypervisor);
	set_text(host, "container", platform.container);
	set_text(host, "place", platform.place);
	json_object_set_new(host, "pmus", pmus());
	json_object_set_new(host, "sysctls", sysctls());
	if (taint != SYSCTL_ABSENT)
		json_object_set_new(host, "taint", json_integer(taint));
	set_text(host, "lockdown", host_lockdown());
	json_object_set_new(host, "root", json_boolean(geteuid() == 0));
	json_object_set_new(host, "capabilities", capabilities());
	json_object_set_new(host, "user_namespace", json_boolean(task_in_user_namespace()));
	json_object_set_new(host, "seccomp", json_boolean(task_has_seccomp_filter()));
	return host;
}
