#include "probes/platform.h"

#include "probes/file.h"
#include "probes/host.h"
#include "probes/task.h"
#include "probes/text.h"

#include <fnmatch.h>
#include <string.h>

static void identify_distribution(struct platform *platform)
{
	const char *path =
		file_exists("/etc/os-release") ? "/etc/os-release" : "/usr/lib/os-release";
	char id[64], like[128];

	file_read_field(path, "PRETTY_NAME", platform->distribution,
			sizeof(platform->distribution));
	file_read_field(path, "ID", id, sizeof(id));
	file_read_field(path, "ID_LIKE", like, sizeof(like));
	platform->family = "";
	/* Ubuntu is like Debian, so it comes first. */
	for_each_item(family, STRINGS("ubuntu", "debian", "fedora", "suse", "arch", "alpine"))
		if (!platform->family[0] &&
		    strstr(FORMAT(" %s %s ", id, like), FORMAT(" %s ", family)))
			platform->family = family;
}

static void identify_cpu(struct platform *platform)
{
	for_each_item(key,
		      STRINGS("model name", "cpu model", "cpu", "uarch", "CPU part", "vendor_id"))
		if (!file_read_field("/proc/cpuinfo", key, platform->cpu, sizeof(platform->cpu)))
			return;
}

/* The firmware's own words could name the owner, so only known ones are passed on. */
static const char *identify_hypervisor(void)
{
	static const char *const known[][2] = {
		{ "QEMU", "qemu" },
		{ "KVM", "kvm" },
		{ "VMware", "vmware" },
		{ "Xen", "xen" },
		{ "xen", "xen" },
		{ "VirtualBox", "virtualbox" },
		{ "Virtual Machine", "hyper-v" },
		{ "Google Compute", "google" },
		{ "dummy-virt", "qemu" },
		{ "riscv-virtio", "qemu" },
		{ "kvm-clock", "kvm" },
	};
	char clues[1024] = "", line[256];

	for_each_item(
		path,
		STRINGS("/sys/class/dmi/id/sys_vendor", "/sys/class/dmi/id/product_name",
			"/sys/hypervisor/type", "/proc/device-tree/compatible",
			"/sys/devices/system/clocksource/clocksource0/available_clocksource")) {
		file_read_line(path, line, sizeof(line));
		TEXT_ADD(clues, "%.200s\n", line);
	}
	for (size_t i = 0; i < ARRAY_SIZE(known); i++)
		if (strstr(clues, known[i][0]))
			return known[i][1];
	return host_has_cpu_flag("hypervisor") ? "other" : "";
}

static const char *identify_container(void)
{
	if (getenv("KUBERNETES_SERVICE_HOST") || file_exists("/run/secrets/kubernetes.io"))
		return "kubernetes";
	/* A machine booted from a container's image has its marks too. */
	if (!task_is_contained())
		return "";
	if (file_exists("/run/.containerenv"))
		return "podman";
	if (file_exists("/.dockerenv"))
		return "docker";
	return getenv("container") || file_exists("/run/systemd/container") ? "other" : "";
}

/* A desktop's terminals inherit INVOCATION_ID too, but they are not system services. */
static bool is_in_service(void)
{
	char *groups AUTO_FREE = NULL;

	return getenv("INVOCATION_ID") && !file_read("/proc/self/cgroup", &groups) &&
	       fnmatch("*:/system.slice/*.service\n*", groups, 0) == 0;
}

struct platform platform_identify(void)
{
	struct platform platform = { .hypervisor = identify_hypervisor(),
				     .container = identify_container() };

	identify_distribution(&platform);
	identify_cpu(&platform);
	if (strcmp(platform.container, "kubernetes") == 0)
		platform.place = "kubernetes";
	else if (platform.container[0] && strcmp(platform.container, "other") != 0)
		platform.place = "container";
	else
		platform.place = is_in_service() ? "systemd" : "host";
	return platform;
}
