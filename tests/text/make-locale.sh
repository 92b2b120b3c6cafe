#!/bin/sh
# Builds a locale with a decimal comma in the folder $1, since few machines have one installed.
set -eu

mkdir -p "$1"
printf '%s\n' '<code_set_name> ASCII' '<escape_char> /' CHARMAP '<U0000>..<U007F> /x00' \
    'END CHARMAP' >"$1/charmap"
printf '%s\n' LC_NUMERIC 'decimal_point ","' 'thousands_sep "."' 'grouping 3' 'END LC_NUMERIC' \
    >"$1/source"
# localedef counts the categories that the source leaves out as a failure.
localedef --quiet -c -f "$1/charmap" -i "$1/source" "./$1" || test -s "$1/LC_NUMERIC"
