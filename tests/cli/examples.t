#!/bin/bash
# The installed playbook on hosts that differ, and the LAVA files.
# shellcheck disable=SC2016 # The stand-ins expand these.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

make_goal install PREFIX="$work/prefix"
examples=$work/prefix/share/doc/perfcheck/examples
mkdir -m 1777 tmp
mkdir reports
echo old | tee reports/foreign.json reports/mistyped.json >/dev/null

# Every host is this machine. Their Pythons, through which Ansible does everything, make them differ.
script sandboxed-python "exec $work/filter 1 /usr/bin/python3 \"\$@\""
script perfless-python 'PATH=/nonexistent exec /usr/bin/python3 "$@"'
script foreign-python 'exec setarch linux32 /usr/bin/python3 "$@"'
cat >inventory <<INVENTORY
[hosts]
plain
sandboxed ansible_python_interpreter=$work/sandboxed-python
perfless ansible_python_interpreter=$work/perfless-python
foreign ansible_python_interpreter=$work/foreign-python perfcheck_programs=prefix/lib/perfcheck
mistyped perfcheck_arguments='["run", "nope"]'
[hosts:vars]
ansible_connection=local
ansible_python_interpreter=/usr/bin/python3
perfcheck_folder=$work/tmp
perfcheck_arguments=["run", "kallsyms.mmap", "callchain.dwarf", "--abi", "native"]
INVENTORY

run env LC_ALL=C.UTF-8 HOME="$work" ANSIBLE_REMOTE_TMP="$work/remote" ANSIBLE_PIPELINING=1 \
	ansible-playbook -i inventory "$examples/ansible/perfcheck.yml"
is "$(cd reports && echo *)" "perfless.json plain.json sandboxed.json" "a report for each host that ran, and no stale one"
is "$status $(awk '/failed=1/ { print $1 }' out | xargs)" "2 foreign mistyped" "findings fail no host"
like "$(<out)" 'foreign.*make static TARGET=' "a host with no program is told how to build it"
like "$(<out)" 'mistyped.*no case matches' "bad usage is shown"
is "$(ls -A tmp)" "" "nothing stays on the hosts"

if can_profile; then
	causes() { jq -r '[.label] + ([.results[] | .cause // empty] | unique) | join(" ")' "reports/$1.json"; }
	like "$(causes sandboxed)" '^sandboxed .*seccomp' "the sandboxed host's report is its own"
	like "$(causes perfless)" '^perfless .*perf-missing' "so is that of the host with no perf"
	run "$perfcheck" report reports/*.json
	like "$(tr -s ' \n' ' ' <out)" 'perf-missing.* perfless' "perfcheck report groups them by cause"
else
	skip "the hosts cannot differ where nothing can be profiled"
fi

lava_schema=/usr/share/lava-common/lava-schema.py
run /usr/bin/python3 "$lava_schema" job --strict "$examples/lava/job.yaml"
is "$status" 0 "the LAVA job fits LAVA's schema"
run /usr/bin/python3 -c 'import sys, yaml
from lava_common.schemas.test.testdef import validate
definition = yaml.safe_load(open(sys.argv[1]))
validate(definition)
print("\n".join(definition["run"]["steps"]))' "$examples/lava/perfcheck.yaml"
is "$status" 0 "so does the test definition"

# LAVA runs the steps as one script, with "set -e".
mv out steps
mkdir bin
script bin/lava-test-case 'if [[ $2 == --result ]]; then r=$3; elif "${@:3}"; then r=pass; else r=fail; fi; echo "$1 $r" >>cases'
script bin/lava-test-raise 'echo raised >>cases; exit 1'
# lava_cases PROGRAM ARGUMENTS
lava_cases() {
	rm -f cases results.txt
	PERFCHECK=$1 ARGUMENTS=$2 PATH=$work/bin:$PATH run sh -e steps
	cat cases
}
is "$(lava_cases "$perfcheck" 'run @core' | grep -v ^exit-status | sort)" "$(jq -r '.results[] |
	"\(.id).\(.route).\(.abi).\(.privilege) \({pass: "pass", fail: "fail", error: "fail"}[.verdict] // "skip")"' report.json | sort)" \
	"its steps give each cell's verdict"
is "$(lava_cases "./filter 1 $perfcheck" 'run callchain.dwarf' | cut -d' ' -f2 | uniq | xargs)" "skip fail" \
	"a run that shows nothing fails"
is "$(lava_cases "$perfcheck" 'run nope')" raised "and bad usage stops the job"

finish
