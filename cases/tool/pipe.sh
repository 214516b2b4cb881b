# shellcheck shell=sh
record -e page-faults:u -c 1 -d -o - -- ./workload touches 0
mv out stream
input=stream perf script -F addr,ip,sym,dso -i -
expect_touches
