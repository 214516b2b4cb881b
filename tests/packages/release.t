#!/bin/bash
# "make release", for the architectures in $RELEASES. The first is this machine's.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/../cli/lib.sh"

: "${RELEASES:=$TARGET}"
version=$("$perfcheck" --version | cut -d' ' -f2)
static=perfcheck-$version-static

make_goal release TARGETS="$RELEASES" RELEASE="$work/first"
is "$status" 0 "it builds"
is "$(cd first && sha256sum --check SHA256SUMS | xargs)" \
	"$(for name in $RELEASES source; do echo "perfcheck-$version-$name.tar.gz: OK"; done | sort | xargs)" \
	"each archive has its checksum"
(umask 077 && TZ=Asia/Tokyo make_goal release TARGETS="$RELEASES" RELEASE="$work/second" && exit "$status")
is "$? $(<second/SHA256SUMS)" "0 $(<first/SHA256SUMS)" "and the same bytes when it is packed again"

for target in $RELEASES; do
	tar -xf "first/perfcheck-$version-$target.tar.gz"
	emulator=qemu-$(sed -n "s/^QEMU_$target := //p" "$top/arch/$target/build.mk")-static
	is "$("$emulator" "$static/$target/perfcheck" --version)" "perfcheck $version" "$target: the program runs alone"
	like "$(sed -n 's/^    source: //p' "$static/$target/NOTICES" | xargs)" \
		'elfutils=[0-9].* gcc-.* glibc=[0-9].* jansson=[0-9].* libarchive=[0-9].* libtraceevent=1:.* zlib=1:' \
		"$target: the notices name the sources"
	like "$(tr -s ' \n' ' ' <"$static/$target/NOTICES" | grep -oE 'Petri Lehtinen|Mark Adler|LESSER GENERAL PUBLIC LICENSE Version [0-9.]+' | xargs)" \
		'Petri Lehtinen.*Mark Adler.*Version 2\.1.*Version 3' "$target: and hold their copyrights and licences"
done
is "$(verdicts "$static/$TARGET/perfcheck" run @core)" "$(verdicts "$perfcheck" run @core)" "it finds what the plain build finds"

# Relinking as the notices say, from the source archive. Objects that are built already save a minute.
tar -xf "first/perfcheck-$version-source.tar.gz"
mkdir mine "perfcheck-$version/build"
cp -a "$BUILD/$TARGET" "perfcheck-$version/build"
rm "perfcheck-$version/build/$TARGET"/{perfcheck,obj/runner/main.c.o}
find "perfcheck-$version/build" -name '*.d' -delete
perl -0777 -pe 's/invalid ELF file/changed ELF text/' "$(gcc -print-file-name=libdw.a)" >mine/libdw.a
run env -u MAKEFLAGS -u BUILD make -C "perfcheck-$version" static TARGET="$TARGET" LDFLAGS="-L$work/mine"
is "$status $(grep -c 'changed ELF text' "perfcheck-$version/build/$TARGET/perfcheck")" "0 1" "a changed library can be linked in"
run "$top/packaging/notices.sh" "$version" "$TARGET" "perfcheck-$version/build/$TARGET/perfcheck.map"
like "$status $(<out)$(<err)" '^[1-9].*mine/libdw.a' "no notices are made up for a library that no package owns"

finish
