# shellcheck shell=sh
record -e page-faults:u -c 1 --call-graph dwarf,2048 --user-callchains -- ./workload chain 0
perf script -i perf.data -F ip,sym --no-inline
expect "the call chain" "plant_registers chain_5 chain_4 chain_3 chain_2 chain_1" \
	"$(awk -v RS= '$2 == "plant_registers" { print $2, $4, $6, $8, $10, $12; exit }' out | xargs)"
