#!/usr/bin/env bash
# usage: abi.sh [--update]
# Compares the libraries with the descriptions in abi/, or rewrites those. Needs x86-64 Linux.
source "$(dirname "$0")/common.sh"

committed=$root/tests/packaging/abi
libraries=(libs/dxlift/libdxlift libs/text/libdxlift-text)

# Flags are stored in integer members, so no function's type leads abidw to their enums.
constants() {
    local header=$root/include/dxlift_text.h
    gcc -g -fno-eliminate-unused-debug-types -c -x c "$header" -o "$work/header.o"
    readelf --debug-dump=info "$work/header.o" |
        awk '/DW_AT_name/ { name = $NF } /DW_AT_const_value/ && name ~ /^DXLIFT_/ { print name, $NF }' |
        while read -r name value; do printf '%s %d\n' "$name" "$value"; done
    gcc -E -dM "$header" | awk '$2 ~ /^DXLIFT_/ && $2 !~ /^DXLIFT_VERSION_/ && NF > 2' |
        cut -d ' ' -f 2- | sort
}

# describe FOLDER
describe() {
    local library
    CC=gcc meson setup "$work/build" "$root" --buildtype debug -Dtests=disabled >"$work/log" ||
        cat "$work/log"
    for library in "${libraries[@]}"; do
        meson compile -C "$work/build" "${library/\/lib//}:shared_library" >"$work/log" ||
            cat "$work/log"
        abidw --headers-dir "$root/include" --drop-private-types --drop-undefined-syms \
            --no-corpus-path --no-comp-dir-path --no-elf-needed --no-show-locs --short-locs \
            --type-id-style hash --out-file "$1/${library##*/}.abi" "$work/build/$library.so"
    done
    constants >"$1/constants.txt"
}

unchanged() {
    if [[ $1 == *.abi ]]; then
        abidiff --harmless "$committed/$1" "$work/$1"
    else
        diff -u "$committed/$1" "$work/$1"
    fi || {
        echo "If every built program still works with this change, record it with ./dev abi."
        return 1
    }
}

if [[ ${1:-} == --update ]]; then
    mkdir -p "$committed"
    describe "$committed"
    echo "Wrote $committed"
else
    describe "$work"
    check unchanged libdxlift.abi
    check unchanged libdxlift-text.abi
    check unchanged constants.txt
    finish
fi
