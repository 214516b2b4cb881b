#include "runner/secrets.h"

#include "probes/file.h"
#include "reports/printable.h"
#include "reports/redact_setup.h"

#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

static struct secrets secrets;
static json_t *boot_options;

/* From the file alone: a static program cannot ask a name service. */
static const char *own_name(void)
{
	static char name[LOGIN_NAME_MAX];
	FILE *users = fopen("/etc/passwd", "re");

	for (const struct passwd *user; users && !name[0] && (user = fgetpwent(users));)
		if (user->pw_uid == getuid())
			TEXT_SET(name, "%s", user->pw_name);
	if (users)
		fclose(users);
	return name;
}

static void learn(void)
{
	static struct utsname system;
	static char *command_line;

	if (secrets.host)
		return;
	uname(&system);
	secrets = (struct secrets){
		.host = system.nodename,
		.home = getenv("HOME"),
		.users = { getenv("USER"), getenv("LOGNAME"), getenv("SUDO_USER"), own_name() },
		.addresses_are_plain = redact_has_plain_addresses(system.machine)
	};
	if (!file_read("/proc/cmdline", &command_line))
		boot_options = redact_command_line(command_line, &secrets);
}

void secrets_learn_machine(const char *machine)
{
	learn();
	secrets.addresses_are_plain |= redact_has_plain_addresses(machine);
}

const char *secrets_mask(char *clean, size_t size, const char *text)
{
	learn();
	return redact(clean, size, text, &secrets);
}

json_t *secrets_mask_line(const char *line)
{
	return printable_json(CLEAN_LINE(line));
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
