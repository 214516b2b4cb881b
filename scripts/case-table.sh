#!/bin/bash
# Usage: case-table.sh PERFCHECK >docs/cases.md
set -euo pipefail
export LC_ALL=C

cat <<'EOF'
# Cases

`scripts/case-table.sh` makes this page. `perfcheck explain ID` adds a case's needs, its causes and
the perf command that it is like. [The core cases](core-cases.md) are described in full.

Every case has a native cell for the caller; *Also* names its further ones. A `*` marks a case that
has never run, in whole or in part, on the hardware that it is for.

| Case | Routes | Also | What must hold |
|---|---|---|---|
EOF
awk 'FILENAME == ARGV[1] { has[$1, $2] = has[$1, $3] = has[$1, $4] = 1; next }
	/^[a-z]+\.[a-z0-9-]+( |$)/ { id = ids[++count] = $1; $1 = "" }
	/^\*/ { id = "" }
	id { $1 = $1; summary[id] = summary[id] " " $0 }
	function among(one, other) {
		return (has[id, one] ? one : "") (has[id, one] && has[id, other] ? ", " : "") (has[id, other] ? other : "")
	}
	END {
		for (i = 1; i <= count; i++) {
			id = ids[i]
			gsub(/^ +| +$/, "", summary[id])
			print "| `" id "` | " among("kernel", "perf") " | " among("compat", "unprivileged") " | " summary[id] " |"
		}
	}' <("$1" list -v) <("$1" list)
