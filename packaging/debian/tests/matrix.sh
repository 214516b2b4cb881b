#!/bin/sh
# The installed program runs the whole matrix, and its report fits the installed schema.
# A fault of the testbed's kernel is a finding, and not a fault of the package.
set -eu
prefix=$(dirname "$(command -v perfcheck)")/..
cd "$AUTOPKGTEST_TMP"

status=0
perfcheck all --save report.json || status=$?
/usr/bin/python3 -m jsonschema --instance report.json "$prefix/share/perfcheck/report.schema.json"
test "$(jq '[.results[].id] | unique | length' report.json)" = "$(perfcheck list --ids | grep -c '\.')"
jq -e 'all(.results[]; .verdict != "error")' report.json

if [ $status = 4 ]; then
	echo "Nothing can be profiled on this testbed."
	exit 77
fi
jq -e 'any(.results[]; .verdict == "pass")' report.json
test $status -le 1
