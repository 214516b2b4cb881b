# Bash completion for perfcheck. Commands, options and ids are asked of the program itself.
# shellcheck shell=bash

_perfcheck_offer() {
	mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$cur")
}

# _perfcheck_ids REGEX: a case has a dot, a tag an @, and a cause neither.
_perfcheck_ids() {
	_perfcheck_offer "$("$program" list --ids 2>/dev/null | command grep -E "$1")"
}

# _perfcheck_value OPTION NAME-OF-ITS-VALUE
_perfcheck_value() {
	case $1:$2 in
	*:ROUTE) _perfcheck_offer 'kernel perf' ;;
	*:ABI) _perfcheck_offer 'native compat' ;;
	*:WHO) _perfcheck_offer 'caller unprivileged' ;;
	--accel:*) _perfcheck_offer 'kvm tcg' ;;
	*:FORMAT) _perfcheck_offer "$(command sed -En 's/,| or//g; s/^ *--format FORMAT//p' <<<"$help")" ;;
	*:PATTERN) _perfcheck_ids '[.@]' ;;
	*:FILE | *:PATH | *:REPORT) _filedir ;;
	*:FOLDER) _filedir -d ;;
	esac
}

# _perfcheck_operand COMMAND HOW-MANY-CAME-BEFORE
_perfcheck_operand() {
	case $1:$2 in
	explain:0) _perfcheck_ids '^[^@]' ;;
	boot:0 | fix:0 | compare:[01] | report:*) _filedir ;;
	bundle:0) _filedir && _perfcheck_ids '[.@]' ;;
	run:* | list:* | boot:* | bundle:*) _perfcheck_ids '[.@]' ;;
	esac
}

# Prints the name of the option's value, and fails if it takes none.
_perfcheck_takes() {
	[[ $1 =~ ^-[-a-z]+$ && $help =~ $'\n'\ +(-.,\ )?$1(,\ --[-a-z]+)?\ ([A-Z]+) ]] && echo "${BASH_REMATCH[3]}"
}

_perfcheck() {
	local cur prev words cword split program help value i operands=0
	_init_completion -s -n @ || return
	program=${words[0]/#\~\//$HOME/}

	if ((cword == 1)); then
		_perfcheck_offer "$("$program" --help 2>/dev/null | command sed -En 's/^  ([a-z]+) .*/\1/p') --help --version"
		return
	fi
	help=$("$program" "${words[1]}" --help 2>/dev/null) || return

	for ((i = 2; i <= cword; i++)); do
		if [[ ${words[1]} == why && (${words[i]} != -* || ${words[i - 1]} == --) ]]; then
			# This counts in COMP_WORDS, where --output=FILE is three words.
			_command_offset $((COMP_CWORD - cword + i))
			return
		elif ((i == cword)); then
			break
		elif _perfcheck_takes "${words[i]}" >/dev/null; then
			((i++))
		elif [[ ${words[i]} != -* ]]; then
			((operands++))
		fi
	done

	if value=$(_perfcheck_takes "$prev"); then
		_perfcheck_value "$prev" "$value"
	elif [[ $cur == -* ]]; then
		_perfcheck_offer "$(command sed -En 's/^ +(-., )?(--[-a-z]+).*/\2/p' <<<"$help")"
	elif [[ $split != true ]]; then
		_perfcheck_operand "${words[1]}" "$operands"
	fi
}

complete -F _perfcheck perfcheck
