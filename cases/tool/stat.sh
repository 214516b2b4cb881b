# shellcheck shell=sh
count() { awk '/page-faults/ && $1 ~ /^[0-9]+$/ { print $1 }' err; }
perf stat -e page-faults:u record -o perf.data -- ./workload touches 0
recorded=$(count)
if [ "${recorded:-0}" -lt 128 ] || [ "$recorded" -ge 256 ]; then
	wrong "the workload takes 128 faults and a few more to start; perf counted ${recorded:-none}"
fi
perf stat report -i perf.data
expect "the reported count" "$recorded" "$(count)"
