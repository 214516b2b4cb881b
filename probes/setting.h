/* Changing a setting of the whole machine. Only for a case that says what it disturbs. */
#pragma once

#include "probes/text.h"

#define SYSCTL_PATH(name) FORMAT("/proc/sys/kernel/%s", name)

int setting_write(const char *path, long value);
