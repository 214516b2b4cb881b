#include "reports/redact_setup.h"

#include "reports/printable.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdbool.h>
#include <string.h>

static const char *const harmless_options[] = { "lockdown=*",
						"lsm=*",
						"security=*",
						"selinux=?",
						"enforcing=?",
						"apparmor=?",
						"ia32_emulation=*",
						"allow_mismatched_32bit_el0",
						"nmi_watchdog=*",
						"nowatchdog",
						"nosmt",
						"nosmp",
						"maxcpus=*",
						"nr_cpus=*",
						"isolcpus=*",
						"nohz=*",
						"nohz_full=*",
						"highres=*",
						"clocksource=*",
						"tsc=*",
						"preempt=*",
						"threadirqs",
						"mitigations=*",
						"nokaslr",
						"nopti",
						"pti=*",
						"nolapic",
						"noapic",
						"vdso=?",
						"vdso32=?",
						"debugfs=*",
						"initcall_blacklist=*",
						"cgroup_disable=*",
						"cgroup_no_v1=*",
						"transparent_hugepage=*",
						"panic_on_warn=?",
						"sysctl.kernel.perf_*=*",
						"sysctl.kernel.kptr_restrict=?",
						"sysctl.kernel.dmesg_restrict=?",
						NULL };

static const char *const secret_options[] = { "*pass*=*", "*pw*=*",    "*secret*=*",
					      "*key*=*",  "*token*=*", "*cred*=*",
					      "*auth*=*", "*user*=*",  NULL };

static const char *const harmless_texts[] = {
	"CONFIG_CC_VERSION_TEXT=*",  "CONFIG_LSM=*", "CONFIG_OUTPUT_FORMAT=*",
	"CONFIG_DEFAULT_TCP_CONG=*", "*=\"\"",	     NULL
};

static bool matches(const char *text, const char *const *patterns)
{
	for (; *patterns; patterns++)
		if (fnmatch(*patterns, text, FNM_CASEFOLD) == 0)
			return true;
	return false;
}

/* As the kernel has it, spaces between double quotes are part of the word. */
static char *next_word(char **rest)
{
	char *word = *rest + strspn(*rest, " \t\n"), *to = word, *from = word;
	bool quoted = false;

	if (!*word)
		return NULL;
	for (; *from && (quoted || !isspace((unsigned char)*from)); from++) {
		if (*from == '"')
			quoted = !quoted;
		else
			*to++ = *from;
	}
	*rest = from + (*from != '\0');
	*to = '\0';
	return word;
}

/* A short or plain word, such as "auto", would be masked where it means something else. */
static bool is_worth_masking(const char *option, const char *value)
{
	if (matches(option, secret_options))
		return strlen(value) >= 4;
	return strlen(value) >= 8 && value[strspn(value, "abcdefghijklmnopqrstuvwxyz")];
}

json_t *redact_command_line(char *line, struct secrets *secrets)
{
	json_t *kept = json_array();
	bool is_for_init = false;
	size_t count = 0;

	for (char *word; (word = next_word(&line));) {
		const char *value = strchr(word, '=');

		is_for_init |= strcmp(word, "--") == 0;
		if (!is_for_init && matches(word, harmless_options))
			json_array_append_new(kept, printable_json(word));
		else if (value && count < MAX_SECRET_VALUES && is_worth_masking(word, value + 1))
			secrets->values[count++] = value + 1;
	}
	return kept;
}

void redact_kconfig(FILE *out, char *config)
{
	for (char *line; config && *config && (line = strsep(&config, "\n"));) {
		/* The heading has the release, which may have its builder's name. */
		if (line[0] == '#' && !strstr(line, " is not set"))
			continue;
		if (strchr(line, '"') && !matches(line, harmless_texts)) {
			fputs("# ", out);
			printable_write(out, line, strcspn(line, "=\""));
			fputs(" is hidden\n", out);
		} else if (line[0]) {
			printable_put(out, line);
			putc('\n', out);
		}
	}
}
