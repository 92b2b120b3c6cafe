#!/usr/bin/env bash
# usage: routes.sh BUILD
# Gets dxlift into a program by each route, outside the checkout, and translates a shader with it.
# The subproject and the archive are made from the last commit.
source "$(dirname "$0")/common.sh"

build=$(realpath "$1")

# Installing below DESTDIR also proves that the tree can be moved.
meson install -C "$build" --quiet --destdir "$work/stage"
pc_folder=$(dirname "$(find "$work/stage" -name dxlift.pc)")
libdir=$(dirname "$pc_folder")
prefix=$(dirname "$(find "$work/stage" -type d -name include)")

LD_LIBRARY_PATH=$libdir "$prefix/bin/dxlift" asm -o "$work/shader.dxbc" \
    "$root/demos/shaders/terrain.ds.asm"
LD_LIBRARY_PATH=$libdir "$prefix/bin/dxlift" compile --target vulkan1.1 -o "$work/shader.spv" \
    "$work/shader.dxbc"

translates() {
    "$1" "$work/shader.dxbc" out.spv
    spirv-val --target-env vulkan1.1 out.spv
    cmp out.spv "$work/shader.spv"
}

needed_dxlift() {
    readelf -d "$1" | sed -n 's/.*NEEDED.*\[\(libdxlift\..*\)\]/\1/p'
}

# Hides every pkg-config module and CMake package, as on a machine that has only a C compiler.
bare() {
    PKG_CONFIG=false CMAKE=false CXX=false "$@"
}

installed_files() {
    ls -L "$libdir"/libdxlift{,-text}.{a,so,so.1} "$libdir/libdxlift-vkd3d.so" \
        "$libdir/libdxlift-proton.a" "$libdir/pkgconfig/dxlift-proton.pc" \
        "$prefix"/include/dxlift{,_text,_vulkan}.h "$prefix"/bin/dxlift{,-runner,-compare} \
        "$prefix"/share/man/man1/dxlift{,-runner,-compare}.1 \
        "$prefix/share/bash-completion/completions/dxlift"
}

by_pkg_config() {
    local flags
    export PKG_CONFIG_LIBDIR=$pc_folder
    read -ra flags < <(pkg-config --define-variable=prefix="$prefix" --cflags --libs dxlift-text \
        dxlift)
    cc "$root/demos/embed.c" "${flags[@]}" -Wl,-rpath,"$libdir" -o embed
    [[ $(needed_dxlift embed) == libdxlift.so.1 ]]
    translates ./embed
    cc -static "$root/demos/embed.c" "${flags[@]}" -o embed-static
    translates ./embed-static
    LD_LIBRARY_PATH=$libdir "$prefix/bin/dxlift" --version |
        grep -wF "$(pkg-config --modversion dxlift)"
}

by_cmake() {
    cp "$root/tests/packaging/cmake/CMakeLists.txt" "$root/demos/embed.c" .
    cmake -G Ninja -B build -DCMAKE_PREFIX_PATH="$prefix"
    ninja -C build
    [[ $(needed_dxlift build/embed) == libdxlift.so.1 ]]
    translates build/embed
    needed_dxlift build/embed-static | nothing
    translates build/embed-static
}

as_subproject() {
    cp "$root/tests/packaging/meson/meson.build" "$root/demos/embed.c" .
    # A branch of its own, since the checkout may be on none.
    git init -q --bare dxlift.git
    git -C dxlift.git fetch -q --update-shallow "$root" HEAD:refs/heads/release
    mkdir subprojects
    printf '%s\n' '[wrap-git]' "url = file://$PWD/dxlift.git" 'revision = release' \
        '[provide]' 'dependency_names = dxlift, dxlift-text' >subprojects/dxlift.wrap

    bare meson setup build -Ddxlift:default_library=static | tee setup.log
    ninja -C build
    translates build/embed
    needed_dxlift build/embed | nothing
    { grep -iE 'dependency |library ' setup.log | grep -ivE 'dependency (dxlift|spirv-headers)' ||
        true; } | nothing
    [[ $(find build/subprojects -name '*.o' | wc -l) == 1 ]]
}

from_archive() {
    meson dist -C "$build" --allow-dirty --no-tests --formats gztar
    tar -xzf "$build"/meson-dist/dxlift-*.tar.gz --strip-components 1
    bare meson setup build --prefix "$PWD/prefix" --libdir lib
    meson install -C build
    ls prefix/bin/dxlift prefix/lib/libdxlift-vkd3d.so
    cc demos/embed.c -Iprefix/include prefix/lib/libdxlift.a -o embed
    translates ./embed
}

as_one_file() {
    python3 "$root/libs/dxlift/source_hash.py" source_hash.h source_hash.d "$root/libs/dxlift" \
        "$root/include"
    cc -std=c11 -I. -I"$root/include" -I"$root/libs/dxlift" "$root/libs/dxlift/unity.c" \
        "$root/demos/embed.c" -o embed
    translates ./embed
}

check installed_files
check by_pkg_config
check by_cmake
check as_subproject
check from_archive
check as_one_file
finish
