#!/bin/bash
# --baseline, compare, --require, --repeat and --bisect.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# gate OPTION...: prints the exit status and the changes.
gate() {
	run "$@" --format json
	echo "$status $(jq -r '[.changes[]?.change] | join(" ")' out)" | xargs
}

while read -r was now expected; do
	# shellcheck disable=SC2046 # An absent cell is no word at all.
	stored old $([[ $was == - ]] || echo "cell=$was") && stored new $([[ $now == - ]] || echo "cell=$now")
	is "$(gate "$perfcheck" report new --baseline old)" "$expected" "from $was to $now"
done <<'TABLE'
pass pass 0
fail:x fail:x 0
fail:x fail:y 0 changed
fail:x fail:hung 1 regressed
fail:hung fail:hung 0
fail:x pass 0 fixed
fail:x blocked:y 0 changed
pass fail:x 1 regressed
pass blocked:x 1 regressed
pass skip 1 regressed
skip fail:x 1 regressed
pass - 1 regressed
- fail:x 1 regressed
- blocked:x 0 new
pass error 99 changed
TABLE

stored old a=fail:x b=pass c=fail:x
stored new a=pass b=fail:y c=fail:x
run "$perfcheck" report new --baseline old
like "$(xargs <out)" 'fixed a \(kernel\) Was: fail, x Now: pass regressed b .* Regressions found' "the text"
"$perfcheck" report old --baseline old --format json -o compared
run "$perfcheck" report compared
like "$status $(tail -1 out)" '^0 No regression' "a stored report keeps its comparison"
run "$perfcheck" report new --baseline absent
like "$status $(<err)" '^64 .*absent: No such file' "a missing baseline"
run "$perfcheck" report new --baseline old -o old
like "$status $(<err)" '^64 .*would replace the baseline' "the baseline is not overwritten by mistake"
run "$perfcheck" run @core --baseline old --save ./old
like "$status $(<err)" '^64 .*would replace the baseline' "  nor by --save"
jq '.changes = [{}]' compared >bad
run "$perfcheck" report bad
like "$status $(<err)" '^64 .*change 1 names no cell' "bad changes"

run "$perfcheck" compare old new
like "$status $(xargs <out)" '^1 .*fixed a .* regressed b .*Regressions found' "compare"
is "$(grep -c '^c ' out)" 0 "  shows only what changed"
is "$(gate "$perfcheck" compare old new --exclude @core)" "1 fixed regressed" "  takes filters"
is "$(gate "$perfcheck" compare old old)" 0 "  and finds nothing between twins"

stored needy a=blocked:x b=skip c=fail:x
is "$(gate "$perfcheck" report needy --baseline needy --require steady)" 0 "a required case that passes"
for id in a b c; do
	is "$(gate "$perfcheck" report needy --baseline needy --require $id)" "1 regressed" \
		"no baseline excuses the required case $id"
done
stored needy a=blocked:x
is "$(gate "$perfcheck" report needy) $(gate "$perfcheck" report needy --require a)" "0 1" \
	"--require fails what is only blocked"
run "$perfcheck" report needy --require absent
like "$status $(<err)" '^64 .*no such case' "  and refuses a pattern that matches nothing"
stored core-old callchain.dwarf=pass callchain.gone=pass && stored core-new callchain.dwarf=pass
sed -i '1s/{/{"filters": [{"patterns": ["@core"]}],/' core-old core-new
is "$(gate "$perfcheck" compare core-old core-new)" "1 regressed" "a case that is no more is missed by tag too"
run "$perfcheck" report core-new --require @callchain
like "$status $(<err)" '^64 .*core-new has no callchain\.' "what was never run cannot be required"
run "$perfcheck" run kallsyms.mmap --require @core
like "$status $(<err)" '^64 .*no pattern of this run names aux.output-regs' "  nor what will not be"

is "$(gate "$perfcheck" all --frob --bisect) $(gate "$perfcheck" run nope --bisect)" "128 128" "bad usage ends a bisection"
is "$(gate "$perfcheck" report new --bisect)" 1 "a failure is bad"
is "$(gate "$perfcheck" report old --baseline old --bisect)" 0 "unless it is known"

require can_profile "perf cannot open an event here"
fake=(./misbehaving run --privilege caller)
is "$(gate "${fake[@]}" --bisect fake.pass)" 0 "a pass is good"
is "$(gate "${fake[@]}" --bisect fake.pass fake.crash)" 125 "an error is skipped"
is "$(gate "${fake[@]}" --bisect fake.pass fake.hazard)" 125 "so is a pattern with no passing cell"
is "$(gate "${fake[@]}" --bisect fake.pass -o /dev/full)" 125 "and a lost report"
is "$(gate "${fake[@]}" --bisect fake.hang fake.crash --timeout 1)" 1 "a failure outranks them"

stored old fake.pass=pass fake.hazard=pass gone.away=pass
is "$(gate "${fake[@]}" fake.pass --baseline old)" 0 "cells that no pattern names do not count"
is "$(gate "${fake[@]}" 'fake.[ph]a[sz]*' --exclude fake.hazard --baseline old)" 0 "nor do excluded ones"
is "$(gate "${fake[@]}" '*.[pa][aw]*' --baseline old)" "1 regressed" "a case that is no more does"
"${fake[@]}" fake.pass --save narrow >/dev/null
is "$(gate "$perfcheck" compare old narrow)" 0 "a stored report remembers its filters"
is "$(gate "${fake[@]}" fake.pass fake.hazard --require fake.hazard)" 1 "--require in a run"

# repeated CASE OPTION...
repeated() {
	run "${fake[@]}" "$@" --format json
	echo "$status $(jq -c '.results[] | [.verdict, .cause, .flaky, .runs]' out)"
}
is "$(repeated fake.pass --repeat 3)" '0 ["pass",null,null,{"pass":3}]' "a steady cell"
is "$(repeated fake.fickle)" '0 ["pass",null,null,null]' "a fickle cell passes once"
is "$(repeated fake.fickle --repeat 3)" '1 ["fail","unknown-refusal",true,{"pass":2,"fail":1}]' \
	"  and fails as flaky when repeated, though its last run passed"
is "$(repeated fake.shy --repeat 2)" '1 ["fail","flaky",true,{"pass":1,"skip":1}]' \
	"a flip to skip fails too"
is "$(repeated fake.hang --repeat 50 --timeout 0.3)" '1 ["fail","hung",null,null]' "a hang is not repeated"

finish
