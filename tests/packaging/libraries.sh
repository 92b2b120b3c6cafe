#!/usr/bin/env bash
# usage: libraries.sh BUILD
# Checks what a release build of the libraries asks of a host, and what it adds to one.
source "$(dirname "$0")/common.sh"

build=$(realpath "$1")
includes=(-I"$root/include" -I"$root/libs/dxlift" -I"$root/libs/text" -I"$build/libs/dxlift")

declared_functions() {
    cc -E "$root/include/$1" | awk -v header="/$1\"" '/^# / { own = index($0, header) } own' |
        grep -oE '\bdxlift_\w+\(' | tr -d '(' | sort
}

defined_symbols() {
    nm --extern-only --defined-only --format=just-symbols "$@" | sort
}

exports_its_header_only() {
    declared_functions "$2" >declared
    defined_symbols --dynamic "$build/$1.so" | diff declared -
    defined_symbols "$build/$1.a" | diff declared -
}

needs_the_c_library_only() {
    [[ $(readelf -d "$build/$1.so" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p') == libc.so.6 ]]
}

has_no_writable_data() {
    size -A "$build/$1.a" | awk '/^\.t?(data|bss)/ && !/^\.data\.rel\.ro/ && $2' | nothing
}

never_prints_or_exits() {
    nm --undefined-only --format=just-symbols "$build/$1.a" |
        awk '/^_*(abort|assert_fail|exit|Exit|v?f?printf|f?puts|fwrite|perror|getenv)(_chk)?$/' |
        nothing
}

fits_in_400_kib() {
    strip -o stripped "$build/$1.so"
    wc -c stripped
    (($(wc -c <stripped) <= 400 * 1024))
}

header_compiles() {
    local flags=(-Wall -Wextra -pedantic-errors -Werror -fsyntax-only "${@:2}" "$root/include/$1")
    gcc -x c -std=c99 "${flags[@]}"
    clang -x c -std=c99 "${flags[@]}"
    g++ -x c++ -std=c++11 "${flags[@]}"
    clang++ -x c++ -std=c++20 "${flags[@]}"
}

links_from_cxx() {
    declared_functions "$2" | sed 's/.*/auto *use_& = &;/' >uses.cpp
    g++ -include "$root/include/$2" -shared -fPIC -Wl,--no-undefined uses.cpp "$build/$1.a"
}

# Editors and linters see one file at a time.
each_file_compiles_alone() {
    find "$root/$1" -name '*.c' ! -name unity.c -print0 |
        xargs -0 gcc -std=c11 -Wall -Wextra -Wmissing-prototypes -Werror -fsyntax-only \
            "${includes[@]}"
}

# As MSVC sees it: without __GNUC__, no extension is left, and no header beyond those of ISO C.
is_standard_c() {
    local iso='assert|errno|float|inttypes|limits|math|setjmp|std(align|arg|bool|def|int|io|lib)'
    clang -std=c11 -fgnuc-version=0 -pedantic-errors -Wgnu -Wvla -Wpointer-arith -Werror \
        -fsyntax-only "${includes[@]}" "$root/$1/unity.c"
    gcc -std=c11 -U__GNUC__ -w -E -fdirectives-only -dI "${includes[@]}" "$root/$1/unity.c" |
        awk -v root="\"$root/" '/^# [0-9]/ { own = index($0, root) } own' >own.c
    grep -q '^#include <stdint.h>' own.c
    awk -v allowed="<($iso|string|spirv/.*)[.]h>" '/^#include </ && $0 !~ allowed' own.c | nothing
    awk '/__(asm|attribute|builtin|extension|int128|restrict|typeof)/' own.c | nothing
}

# Without __GNUC__ no function is marked as maybe unused, so the compiler sees all dead ones.
# libdxlift-text shares some files, and may be a function's only caller.
has_no_dead_function() {
    local name
    clang -std=c11 -fgnuc-version=0 -Wunused-function -fsyntax-only "${includes[@]}" \
        "$root/libs/dxlift/unity.c" 2>warnings
    sed -n "s/.*unused function '\(\w*\)'.*/\1/p" warnings | while read -r name; do
        grep -rqw "$name" "$root/libs/text" || echo "$name is never called"
    done | nothing
}

check_library() {
    local folder=$1 library=$1/$2 header=$3
    check exports_its_header_only "$library" "$header"
    check needs_the_c_library_only "$library"
    check has_no_writable_data "$library"
    check never_prints_or_exits "$library"
    check fits_in_400_kib "$library"
    check header_compiles "$header"
    check links_from_cxx "$library" "$header"
    check each_file_compiles_alone "$folder"
    check is_standard_c "$folder"
}

check_library libs/dxlift libdxlift dxlift.h
check has_no_dead_function
check header_compiles dxlift_vulkan.h -Wno-unused-function
check_library libs/text libdxlift-text dxlift_text.h
finish
