#!/bin/bash
# RUNS boots each of an amd64 and an arm64 kernel, side by side, conclude the same every time.
# shellcheck source=tests/lab/lib.sh
. "$(dirname "$0")/../lab/lib.sh"

# Prints the cells that differ from the first boot's.
boot_again_and_again() {
	mkdir "$1" && cd "$1" || return
	for ((i = 0; i < RUNS; i++)); do
		boot_stock "$1"
		[[ -s expected ]] || conclusions out >expected
		if [[ -s out ]] && conclusions out | diff expected -; then
			echo same
		else
			mv out "$BUILD/soak-$1-$i.json"
		fi
	done >log
}

kernels=()
for name in amd64-6.12 arm64-6.12; do
	have $name && kernels+=("$name")
done
for name in "${kernels[@]}"; do
	boot_again_and_again "$name" &
done
wait
for name in "${kernels[@]}"; do
	is "$(uniq -c "$name/log" | xargs)" "$RUNS same" "$RUNS boots of $name agree"
done

finish
