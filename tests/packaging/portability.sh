#!/usr/bin/env bash
# usage: portability.sh BUILD CORPUS
# Builds for other compilers and systems, with warnings as errors, and checks that each gives the
# same bytes on the corpus as BUILD does.
source "$(dirname "$0")/common.sh"

build=$(realpath "$1")
corpus=$(realpath "$2")
cross=$root/libs/packaging/cross
library_targets=(dxlift:shared_library dxlift-text:shared_library)

configure() {
    meson setup build "$root" -Dwerror=true -Dtests=disabled "$@"
}

# link_digest BUILD COMPILER...
link_digest() {
    "${@:2}" -I"$root/include" -I"$root/libs" "$root/tests/packaging/digest.c" \
        "$root/libs/support/file.c" -L"$1/libs/dxlift" -L"$1/libs/text" -ldxlift -ldxlift-text \
        -Wl,-rpath,"$1/libs/dxlift:$1/libs/text" -o digest.exe
}

# run_digest [LAUNCHER]
run_digest() {
    local program=$PWD/digest.exe
    (cd "$corpus" && find . -name '*.dxbc' | sort | "$@" "$program") | tr -d '\r'
}

matches_reference() {
    run_digest "$@" >digests
    diff "$work/reference" digests | head -n 20
}

reference() {
    link_digest "$build" cc
    run_digest >"$work/reference"
    # Equal refusals would prove nothing.
    (($(grep -cE '( [0-9a-f]{16}){5}$' "$work/reference") * 2 > $(wc -l <"$work/reference")))
}

same_bytes_from() {
    CC="$*" configure
    meson compile -C build "${library_targets[@]}"
    link_digest "$PWD/build" "$@"
    matches_reference
}

# This takes the branches that are written for MSVC. They cannot mark the functions that
# libdxlift-text leaves unused in the files that it shares with libdxlift.
same_bytes_without_gnu_c() {
    CFLAGS=-Wno-unused-function same_bytes_from clang -fgnuc-version=0
}

builds_for_windows() {
    local dll flags
    configure --cross-file "$cross/mingw-$1.ini" --prefix "$PWD/prefix"
    meson install -C build
    for dll in prefix/bin/libdxlift{,-text}-1.dll; do
        "$1-w64-mingw32-objdump" -p "$dll" >headers
        awk '/DLL Name/ && !/KERNEL32|msvcrt/' headers | nothing
        sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\t.* //p' headers >exports
        grep -q . exports
        awk '!/^dxlift_/' exports | nothing
    done
    link_digest "$PWD/build" "$1-w64-mingw32-gcc"

    # A DLL that is linked as vkd3d-proton's is, from the installed flags.
    read -ra flags < <(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --libs dxlift-proton)
    "$1-w64-mingw32-gcc" -shared -I"$root/libs/proton" "$root"/tests/proton/{caller,stand_in}.c \
        -o host.dll "${flags[@]}"
    "$1-w64-mingw32-nm" host.dll | grep -c __wrap_dxil_spv_converter_run
}

# The corpus has one malformed shader, so both programs end with status 1.
program_mirrors_the_corpus() {
    "$build/programs/dxlift/dxlift" compile --out-dir native "$corpus" || (($? == 1))
    wine prefix/bin/dxlift.exe compile --out-dir windöws "Z:$corpus" || (($? == 1))
    diff -r native windöws
    wine prefix/bin/dxlift.exe asm -o - - <"$root/demos/shaders/compose.ps.asm" >piped.dxbc
    "$build/programs/dxlift/dxlift" asm -o - "$root/demos/shaders/compose.ps.asm" | cmp - piped.dxbc
}

same_bytes_under_wine() {
    builds_for_windows x86_64
    cp prefix/bin/*.dll .
    # The overrides keep a new prefix from offering to install Mono and Gecko.
    export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    export LC_ALL=C.UTF-8
    trap 'wineserver -k; wineserver -w' EXIT
    matches_reference wine
    program_mirrors_the_corpus
}

check reference
check same_bytes_from clang
check same_bytes_without_gnu_c
check same_bytes_from gcc -m32
check same_bytes_under_wine
check builds_for_windows i686
finish
