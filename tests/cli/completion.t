#!/bin/bash
# The installed completion, by typing at a real bash.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

make_goal install PREFIX="$work/prefix" GUESTS=
mkdir -p files/folder
touch files/one.json
# Ctrl-T writes out the line as it stands, and leaves.
cat >bashrc <<'RC'
. /usr/share/bash-completion/bash_completion
bind -x '"\C-t": echo "$READLINE_LINE" >../line; exit'
cd files
RC

# after KEYS: prints the line that they leave.
after() {
	rm -f line
	printf '%s\024' "$1" | PATH=$work/prefix/bin:$PATH XDG_DATA_DIRS=$work/prefix/share:/usr/share \
		HOME=$work INPUTRC=/dev/null TERM=xterm timeout 60 \
		"$(type -P script)" -qc 'bash --noprofile --rcfile bashrc -i' /dev/null >out 2>err
	cat line
}

sorted() { sort | paste -sd' '; }

# offers WORDS: prints all that could come next, which Escape-* inserts.
offers() {
	after "perfcheck $1"$'\e*' | tail -c +$((${#1} + 11)) | grep -o '[^ ]*' | sorted
}

is "$(offers '')" "$({ "$perfcheck" --help | awk '/^  [a-z]/ { print $1 }' && echo --help && echo --version; } | sorted)" \
	"the commands of --help"
for command in $("$perfcheck" --help | awk '/^  [a-z]/ { print $1 }'); do
	is "$(after "perfcheck $command -"$'\e*' | grep -oe '--[-a-z]*' | sorted)" \
		"$("$perfcheck" "$command" --help | grep -oP '^ +(-., )?\K--[-a-z]+' | sorted)" "the options of $command"
done

cases=$("$perfcheck" list -v | cut -d' ' -f1 | uniq)
tags=$(for id in $cases; do "$perfcheck" explain "$id"; done | sed -n 's/^  Tags://p' | xargs -n1 | sort -u)
is "$(offers 'run ')" "$(sorted <<<"$cases"$'\n'"$tags")" "every case and tag"
is "$(offers 'explain ')" "$({ echo "$cases" && "$top/scripts/cause-table.sh" --ids; } | sorted)" "every case and cause"
run "$perfcheck" list --ids @core
is "$status $(<out)" "64 " "list --ids takes no pattern"

for option in route abi privilege format accel; do
	values=$("$perfcheck" boot "--$option" wrong 2>&1 | sed -E 's/.* takes (.*), not .*/\1/; s/,| or//g')
	is "$(offers "boot --$option ")" "$(xargs -n1 <<<"$values" | sorted)" "the values that --$option takes"
done

# completes TYPED RESULT
completes() {
	is "$(after "perfcheck $1"$'\t')" "perfcheck $2" "$1"
}
completes 'run @cor' 'run @core '
completes 'run @core callchain.dw' 'run @core callchain.dwarf '
completes 'all --exclude @cor' 'all --exclude @core '
completes 'all --exclude=@cor' 'all --exclude=@core '
completes 'all --format=ju' 'all --format=junit '
completes 'all -o on' 'all -o one.json '
completes 'all -j on' 'all -j on'
completes 'all on' 'all on'
completes 'boot --overlay ' 'boot --overlay folder/'
completes 'boot --cpus 2 -v on' 'boot --cpus 2 -v one.json '
completes 'boot one.json callchain.dw' 'boot one.json callchain.dwarf '
completes 'compare one.json on' 'compare one.json one.json '
completes 'why -o on' 'why -o one.json '
completes 'why -- perfchec' 'why -- perfcheck '
completes 'why --output=x -- perfcheck expl' 'why --output=x -- perfcheck explain '

finish
