---
metadata:
  format: Lava-Test Test Definition 1.0
  name: perfcheck
  description: Check that profiling really works. Each cell is a test case.

params:
  PERFCHECK: /usr/local/bin/perfcheck
  ARGUMENTS: all

run:
  steps:
    # A pattern is for perfcheck to expand.
    - set -f
    - status=0
    - $PERFCHECK $ARGUMENTS --format ptest -o results.txt --save report.json || status=$?
    - test -s results.txt || lava-test-raise "perfcheck gave status $status and no results"
    - cat results.txt
    - "sed -n 's/^PASS:/pass/p; s/^FAIL:/fail/p; s/^SKIP:/skip/p' results.txt >cells.txt"
    - while read -r result name; do lava-test-case "$name" --result "$result"; done <cells.txt
    # Without this, a run in which every cell is blocked would have no failure.
    - lava-test-case exit-status --shell test "$status" = 0
