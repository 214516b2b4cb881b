#!/bin/bash
# Several reports side by side.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

stored one.json a=pass b=fail:x
stored two.json a=pass b=fail:x
stored three.json a=blocked:y b=pass c=pass
stored fine.json
stored broken.json a=error

run "$perfcheck" report one.json two.json three.json --format json
is "$status $(jq -c '[.machines[] | [.label, .status, .cases.a, .cases.b, .cases.c]]' out)" \
	'1 [["one",1,"pass","fail",null],["two",1,"pass","fail",null],["three",0,"blocked","pass","pass"]]' \
	"machines by cases"
is "$(jq -c '.causes | map_values(.machines)' out)" '{"x":["one","two"],"y":["three"]}' "machines by cause"

run "$perfcheck" report one.json two.json three.json
like "$(xargs <out)" '1: one, two 2: three Case 1 2 a pass blocked b (fail|FAIL) pass c - pass Machines by cause x \(kernel\): 2 of 3' \
	"machines that are alike share a column, and what passes everywhere has no row"
"$perfcheck" report one.json three.json --format checklist | cmark-gfm -e table >table.html
is "$(xmllint --html --xpath '//td/text()' table.html | xargs)" "a pass blocked b fail pass c - pass" "a Markdown table"
"$perfcheck" report one.json three.json --format ktap -o fleet.tap
run prove --exec cat fleet.tap
like "$(<out)" 'Tests: 2 Failed: 1' "for CI, each machine is a test"

status_of() { run "$perfcheck" report "$@" && echo $status; }
is "$(status_of fine.json three.json) $(status_of fine.json broken.json) $(status_of broken.json one.json)" \
	"0 99 1" "the status is the gravest machine's"
is "$(status_of one.json two.json --baseline one.json)" 0 "each is held to the baseline"

labels() { "$perfcheck" report "$@" --format json | jq -r '[.machines[].label] | join(" ")'; }
mkdir east west
cp one.json east && cp one.json west
is "$(labels east/one.json west/one.json)" "east/one west/one" "files of one name go by their paths"
"$perfcheck" report one.json --label board --format json -o named.json
is "$(labels named.json named.json two.json)" "board board-2 two" "a label outranks a name, and is made unique"

echo '{' >cut.json
run "$perfcheck" report one.json cut.json
like "$status $(<out)$(<err)" '^64 perfcheck: cut.json: cut short' "one bad file is named, and nothing is shown"

hostile_report >hostile.json
for format in text json ktap junit ptest checklist html; do
	run "$perfcheck" report -v --format $format hostile.json one.json
	is "$status $(tr -d '[:print:]\n' <out)" "1 " "a stranger's control characters stay text in $format"
done

finish
