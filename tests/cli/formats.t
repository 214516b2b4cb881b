#!/bin/bash
# The formats for CI, each read by a real consumer.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

sample=$top/tests/data/format-1.json
stored good a=blocked:x b=skip
stored bad a=fail:x b=skip
stored broken a=error
hostile_report >hostile

# proved REPORT [OPTION...]: prove's exit status, how many tests it saw, and which failed.
proved() {
	"$perfcheck" report "$@" --format ktap -o report.tap
	run prove --exec cat report.tap
	echo "$status $(sed -n 's/.*Tests=\([0-9]*\).*/\1/p' out) $(sed -n 's/.*\(Failed tests*\|Parse errors\): *//p' out)" | xargs
}
is "$(proved good)" "0 3" "prove passes what is blocked or skipped"
is "$(proved bad)" "1 3 1" "  fails a failure"
is "$(proved broken)" "1 2 1" "  and an error"
is "$(proved bad --baseline bad)" "0 3" "  passes a known failure"
is "$(proved good --require a)" "1 3 1" "  fails what is required"
is "$(proved broken --baseline good)" "1 3 1, 3" "  and a cell that vanished"
is "$(proved hostile)" "$(proved "$sample")" "  and takes no result from a stranger's text"

# junit REPORT [OPTION...]: whether junitparser finds a failure, then its own count of each kind.
junit() {
	"$perfcheck" report "$@" --format junit -o report.xml
	run /usr/bin/python3 -m junitparser verify report.xml
	/usr/bin/python3 -m junitparser merge report.xml counted.xml
	echo "$status $(xmllint --xpath 'concat(/*/@tests, " ", /*/@failures, " ", /*/@errors, " ", /*/@skipped)' counted.xml)"
}
xpath() { xmllint --xpath "$1" report.xml; }
is "$(junit good)" "0 3 0 0 2" "junitparser passes what is blocked or skipped"
is "$(junit broken)" "1 2 0 1 0" "  fails an error"
is "$(junit bad --baseline bad)" "0 3 0 0 2" "  skips a known failure"
is "$(junit hostile)" "1 14 1 0 9" "  reads a stranger's report"
is "$(xpath 'count(//script | //img)')" 0 "  whose text makes no element"
is "$(junit "$sample")" "1 14 1 0 9" "  fails a failure"
is "$(xpath 'concat(//@tests, " ", //@failures, " ", //@errors, " ", //@skipped)')" "14 1 0 9" \
	"  and counts as the file does"
like "$(xpath 'string(//failure)')" 'Cause: +perf-compat-unwind.*Fix: ' "the fix is in the failure's text"
is "$(xpath '//testcase/@name' | sort -u | wc -l)" 14 "names are unique"

# The expression is that of OpenEmbedded's log parser.
ptest() { "$perfcheck" report "$@" --format ptest | grep -E '^(PASS|FAIL|SKIP):(.+)'; }
is "$(ptest bad | xargs)" \
	"FAIL: a.kernel.native.caller SKIP: b.kernel.native.caller PASS: steady.kernel.native.caller" \
	"ptest lines have nothing after the name"
is "$(ptest hostile | cut -c-4)" "$(ptest "$sample" | cut -c-4)" "  and none comes from a stranger's text"

valid() {
	run /usr/bin/python3 -m jsonschema -i "$1" "$top/docs/report.schema.json"
	echo $status
}
is "$(valid "$sample")" 0 "the stored sample fits the schema"
jq '.results[0].verdict = "fine"' "$sample" >unfit
is "$(valid unfit)" 1 "  which a wrong verdict does not"
"$perfcheck" report "$top/tests/data/format-1.partial" --format json -o unfinished
is "$(valid unfinished)" 0 "  and so does an unfinished run"

require can_profile "perf cannot open an event here"
./misbehaving run 'fake.*' --exclude fake.hang --exclude fake.probe --repeat 2 --label lab \
	--baseline bad --require fake.shy --save odd >/dev/null
is "$(valid odd)" 0 "  and one with refusals, flips and changes"

run "$perfcheck" all --format ktap --save whole
mv out streamed.tap
is "$(valid whole)$(<err)" 0 "  and a whole run"
is "$(sed -n 1,2p streamed.tap | xargs)" "KTAP version 1 1..$(jq '.results | length' whole)" "a stream starts with its plan"
points() { sed -n 's/^\(\(not \)\?ok\) [0-9]*/\1/p' | sort; }
is "$(points <streamed.tap)" "$("$perfcheck" report whole --format ktap | points)" "  and has the report's results"
run prove --exec cat streamed.tap
is "$(grep -c 'Parse errors' out)" 0 "  in an order that prove accepts"

for format in text json ktap junit ptest checklist html; do
	./misbehaving run fake.pass --format $format >/dev/full 2>err
	like "$? $(<err)" '^99 .*No space left' "a full disk is an error in $format"
done
exec {closed}> >(:)
wait $!
./misbehaving run fake.pass --format ktap 1>&"$closed" 2>err
like "$? $(<err)" '^99 .*Broken pipe' "so is a closed pipe"

finish
