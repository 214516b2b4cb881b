#!/bin/bash
# "make install", and the man page.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# Staged, and then moved: nothing may depend on where it was put.
(umask 077 && make_goal install DESTDIR="$work/a stage" PREFIX=/opt/p && exit "$status")
is "$? $(ls "a stage/opt")" "0 p" "it installs below DESTDIR and PREFIX"
mv "a stage/opt/p" prefix
is "$(find prefix ! -perm -444)$(find prefix -type f -perm -111 | sort | xargs)" \
	"prefix/bin/perfcheck prefix/lib/perfcheck/$TARGET/perfcheck" "for every user, whatever the umask"

# The package's own tests.
as_installed() {
	run env PATH="$work/prefix/bin:$PATH" AUTOPKGTEST_TMP="$(mktemp -dp "$work")" "$top/packaging/debian/tests/$1"
}
as_installed matrix.sh
is "$status" "$(can_profile && echo 0 || echo 77)" "it runs the matrix, and the report fits the installed schema"
as_installed boot.sh
is "$status" 0 "boot finds the static program"

broken_links() {
	find prefix/share/doc -name '*.md' | while read -r page; do
		grep -oP '\]\(\K(?!https?:)[^)#]+' "$page" | while read -r link; do
			[[ -e ${page%/*}/$link ]] || echo "$page: $link"
		done
	done
}
is "$(broken_links)$(cd prefix/share/doc/perfcheck && echo README* docs/install*)" \
	"README.md docs/install.md" "the manual's links lead somewhere"

run env MANWIDTH=200 man --warnings=w -M prefix/share/man perfcheck
is "$status $(<err)" "0 " "man finds the page, and has no warning"
mv out page
"$perfcheck" --help >help

# section NAME: of the page, without its indent.
section() { sed -En "/^$1\$/,/^[A-Z]/s/^ {7}//p" page; }
# What leads each line: a command or an option, and the operands or the value that it takes.
commands() { grep -oP '^[a-z]+( (--|[][A-Z|.]{2,})(?= |$))*' | sort; }
options() { grep -oP '^(-., )?--[-a-z]+( [A-Z]+\b)?' | sort; }

is "$(section COMMANDS | commands)" "$(sed -n '/^Commands/,/^$/s/^  //p' help | commands)" \
	"it has the commands and operands of --help"
is "$(section OPTIONS | options)" "$(sed 's/^ *//' help | options)" "the options and their values"
like "$(section COMMANDS | commands | xargs) $(section OPTIONS | options | xargs)" \
	'boot KERNEL \[PATTERN\.\.\.\] .* -j, --jobs N ' "neither list is empty"
is "$(section OPTIONS | grep -A1 -e '^--format' | tail -1 | xargs)" "$(sed -n 's/.*--format FORMAT *//p' help)." "the formats"
is "$(section 'EXIT STATUS' | grep -oP '^\d+' | xargs)" "$(sed -n '/^Exit status/,$p' help | grep -oP '\d+' | xargs)" \
	"the exit statuses"
like "$(tail -1 page)" "^$("$perfcheck" --version) " "and the version"

mv prefix "a stage/opt/p"
touch "a stage/opt/p/bin/other"
make_goal uninstall DESTDIR="$work/a stage" PREFIX=/opt/p
is "$status $(find "a stage" -type f -o -name '*perfcheck*')" "0 a stage/opt/p/bin/other" "uninstall removes its own files"

make_goal install PREFIX="$work/alone" GUESTS=
is "$status $(cd alone && echo *)" "0 bin share" "with no GUESTS there is no static program"

finish
