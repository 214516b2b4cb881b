#!/bin/bash
# Usage: notices.sh VERSION TARGET MAP [SYSROOT]
# Prints the notices of a static program. The libraries are those from which its linker's map took
# code, and one that no Debian package accounts for is an error.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

version=$1 target=$2 map=$3 sysroot=$(realpath -m "${4:-/nonexistent}")

# Each of these prints "SOURCE=VERSION COPYRIGHT-FILE" for the library $1.
from_system() {
	local package
	package=$(dpkg-query --search "$1" | sed 's/: .*//')
	dpkg-query --show --showformat '${source:Package}=${source:Version} /usr/share/doc/${Package}/copyright\n' "$package"
}

# A sysroot has no package database, but each changelog starts with the source and its version.
from_sysroot() {
	local name package source
	name=$(basename "$1" .a)
	case $name in
	libc | libm | libm-* | libmvec) package=libc6-dev ;;
	libz) package=zlib1g-dev ;;
	libacl) package=libacl1-dev ;;
	libnettle) package=nettle-dev ;;
	*) package=$name-dev ;;
	esac
	source=$(zcat "$sysroot/usr/share/doc/$package/changelog.Debian.gz" | sed -En '1s/ \((.*)\) .*/=\1/p')
	echo "$source $sysroot/usr/share/doc/$package/copyright"
}

libraries=$(grep -oP '^\S+\.a(?=\()' "$map" | sort -u | xargs realpath | while read -r library; do
	if [[ $library == "$sysroot"/* ]]; then from_sysroot "$library"; else from_system "$library"; fi
done | sort -uk1,1)

heading() {
	printf '\n======== %s ========\n\n' "$1"
}

cat <<EOF
perfcheck $version for $target is linked statically with libraries that Debian
built from these source packages:

$(cut -d' ' -f1 <<<"$libraries" | sed 's/^/    source: /')

"apt-get source NAME=VERSION" fetches one while Debian serves that version,
and https://snapshot.debian.org/package/NAME/ keeps the older ones.

Some of them, glibc, elfutils and libtraceevent among them, are under the GNU
Lesser General Public License. You may change those and link perfcheck with
the result. Unpack perfcheck's source, which is published beside this program,
put your static libraries (libdw.a, say) in a folder, and run:

    make deps static TARGET=$target LDFLAGS=-L/THAT/FOLDER

The new program is build/$target/perfcheck.

Below are each package's copyright file and the licences that those refer to.
They cover whole packages, of which only the libraries are in this program.
EOF

while read -r source copyright; do
	heading "$source"
	cat "$copyright"
done <<<"$libraries"

cut -d' ' -f2- <<<"$libraries" | xargs -d'\n' grep -ohP '/usr/share/common-licenses/[\w.-]*\w' |
	xargs realpath -e | sort -u | while read -r licence; do
	heading "$licence"
	cat "$licence"
done
