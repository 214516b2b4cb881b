#!/bin/bash
# "make deb", lintian and the autopkgtest.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/../cli/lib.sh"

make_goal deb
is "$status" 0 "it builds"
debs=$BUILD/deb

# tags FILE...: lintian's errors and warnings, overridden or not.
tags() {
	run lintian --allow-root --show-overrides "$@"
	grep -E '^[EWO]:' out | cut -d' ' -f2-4 | xargs
	((status == 0 || status == 2)) || echo "status $status"
}
is "$(tags "$debs"/*.changes)" "perfcheck-static: embedded-library bzip2 perfcheck-static: embedded-library zlib" \
	"lintian finds only that the static program holds libraries"
is "$(grep '^[EW]:' out)" "" "and that is overridden"
like "$(dpkg-deb --field "$debs"/perfcheck-static_*.deb Built-Using)" 'elfutils \(= .*glibc \(= ' \
	"whose sources its package names"

# The null backend installs the packages, so it gets a copy-on-write view of this machine.
mkdir layers
# shellcheck disable=SC2016 # with_mounts expands it.
throwaway='mount -t tmpfs tmpfs layers
for folder in usr etc var; do
	mkdir layers/$folder layers/$folder.work
	mount -t overlay overlay -o lowerdir=/$folder,upperdir=layers/$folder,workdir=layers/$folder.work /$folder
done'
if ! with_mounts "$throwaway" true 2>/dev/null; then
	skip "the autopkgtest needs root and overlayfs"
	finish
fi

before=$(dpkg-query --show 'perfcheck*' 2>&1)
run with_mounts "$throwaway" autopkgtest --no-built-binaries --summary summary \
	"$debs"/perfcheck{,-static}_*.deb "$debs"/*.dsc -- null
is "$(awk '{ print $1, $2 }' summary | xargs)" "matrix.sh $(can_profile && echo PASS || echo SKIP) boot.sh PASS" \
	"the autopkgtest passes"
is "$(dpkg-query --show 'perfcheck*' 2>&1)" "$before" "and installs nothing here"

finish
