#!/bin/sh
# Usage: embed-scripts.sh FILE...
# Prints each script's name and text, as the initialisers of a C array.
set -eu
for file; do
	echo "{ \"$file\","
	sed -e '/^# shellcheck shell=/d' -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$file"
	echo "},"
done
