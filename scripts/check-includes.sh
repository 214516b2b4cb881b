#!/bin/sh
# Enforces which folder may include which, and that only arch/ tests for an architecture.
set -eu
status=0

# forbid MESSAGE FILES PATTERN [EXCEPTION]
forbid() {
	# shellcheck disable=SC2086 # FILES is a list.
	if grep -rnE --include='*.[chS]' "$3" $2 | grep -vE "${4:-^$}"; then
		echo "$1" >&2
		status=1
	fi
}

own='^#[[:space:]]*include "'
forbid "arch/ may include only itself" arch "$own" '"(arch/|(native|compat)/syscalls\.inc)'
forbid "reports/ may include only itself" reports "$own" '"reports/'
forbid "probes/ may include only arch/" probes "$own" '"(probes|arch)/'
forbid "cases/ may include only probes/, arch/ and the result model" cases "$own" \
	'"(cases/|probes/|arch/|by_hand\.inc|reports/(result|cause|names|memory)\.h)'
forbid "runner/ may not include one case or area" runner "${own}cases/.*/" '"cases/(causes|diagnosis)/'
forbid "only arch/ may test for an architecture" "probes reports cases runner" \
	'__(x86_64|i386|aarch64|arm|mips|powerpc|powerpc64|riscv|s390|s390x|loongarch)'
forbid "probes/ may not print" probes '\b(printf|puts|perror)\(|\b(stdout|stderr)\b'
exit $status
