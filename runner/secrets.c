#include "runner/secrets.h"

#include "probes/file.h"
#include "reports/printable.h"
#include "reports/redact_setup.h"

#include <sys/utsname.h>

static struct secrets secrets;
static json_t *boot_options;

static void learn(void)
{
	static struct utsname system;
	static char *command_line;

	if (secrets.host)
		return;
	uname(&system);
	secrets = (struct secrets){ .host = system.nodename,
				    .home = getenv("HOME"),
				    .users = { getenv("USER"), getenv("LOGNAME"),
					       getenv("SUDO_USER") } };
	if (!file_read("/proc/cmdline", &command_line))
		boot_options = redact_command_line(command_line, &secrets);
}

const char *secrets_mask(char *clean, size_t size, const char *text)
{
	learn();
	return redact(clean, size, text, &secrets);
}

json_t *secrets_mask_line(const char *line)
{
	char masked[EVIDENCE_SIZE];

	return printable_json(redact_console(masked, sizeof(masked), CLEAN(line)));
}

json_t *secrets_mask_lines(const json_t *lines)
{
	json_t *masked = lines ? json_array() : NULL;
	const json_t *line;
	size_t i;

	json_array_foreach(lines, i, line)
		json_array_append_new(masked, secrets_mask_line(json_string_value(line) ?: ""));
	return masked;
}

json_t *secrets_boot_options(void)
{
	learn();
	return json_deep_copy(boot_options);
}
