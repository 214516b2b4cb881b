#!/bin/bash
# A run that never ends, and what it leaves on the disk.
# shellcheck disable=SC2317 # Some functions are called only through await.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

sample=$top/tests/data/format-1.partial

# stages REPORT
stages() {
	run "$perfcheck" report "$1" --format json
	echo "$status $(jq -r '[.results[] | .unfinished // .verdict] | join(" ")' out)"
}
is "$(stages "$sample")" "99 waiting running pass pass waiting waiting" "the stored sample opens"
sed 's/$/\r/' "$sample" >windows
is "$(stages windows)" "$(stages "$sample")" "also with CRLF"
head -c -1 "$sample" >trimmed
is "$(stages trimmed)" "$(stages "$sample")" "without its last newline"
{ cat "$sample" && printf '{"result": {"id": "ca'; } >torn
is "$(stages torn)" "$(stages "$sample")" "and with half a last line"
sed '2s/:/=/' "$sample" >damaged
run "$perfcheck" report damaged
like "$status $(<err)" '^64 .*line 2 .* damaged' "damage elsewhere is refused"
run "$perfcheck" report "$top/tests/data/format-1.json" --baseline "$sample"
like "$status $(<err)" '^64 .*cut short cannot be a baseline' "it is no baseline"
"$perfcheck" report "$sample" --format ktap -o cut.tap
run prove --exec cat cut.tap
like "$status $(<out)" '^1 .*Bad plan' "prove sees that it was cut short"

require can_profile "perf cannot open an event here"
mkdir tmp
export TMPDIR=$work/tmp
fake=(./misbehaving run --privilege caller --save report.json)

echo old >report.json
chmod 600 report.json
"${fake[@]}" fake.cured fake.hang fake.pass --hazardous -j 1 --format ktap >stream.tap &
is_hanging() { grep -qs '^{"started":{"id":"fake.hang"' report.json.partial; }
await is_hanging
{ kill -KILL $! && wait; } 2>/dev/null
is "$(stages report.json.partial)" "99 pass running waiting" "a killed run says which cell was running"
is "$(jq -c type report.json.partial | uniq -c | xargs)" "4 object" "  in one object a line"
is "$(<report.json) $(stat -c %a report.json.partial)" "old 600" "  as privately as the old report, which stays"
run prove --exec cat stream.tap
like "$status $(<out)" '^1 .*planned 3 tests but ran 1' "  and its stream reads as crashed"

run "${fake[@]}" fake.pass
is "$(echo report.json*) $(stages report.json)" "report.json 0 pass" "a finished run replaces both files"

ln -s victim report.json.partial
run "${fake[@]}" fake.pass
is "$status $(echo victim*)" "0 victim*" "a link in its place is not followed"

require is_full_root "needs root"
mkdir small
# shellcheck disable=SC2016 # That shell expands it.
run with_mounts 'mount -t tmpfs -o size=4k none small; echo old >small/report.json' \
	bash -c './misbehaving run fake.pass --save small/report.json >/dev/null; echo $? "$(<small/report.json)"'
like "$(<out) $(<err)" '^99 old .*No space left' "a full disk is an error, and keeps the old report"

finish
