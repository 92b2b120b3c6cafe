#!/bin/sh
# Checks the corpus's modules with the spirv-val that DXLIFT_SPIRV_VAL names, which may be newer
# than the linked one. It must be recent enough to take a folder, so that each run is one process.
# Usage: current_validator.sh DXLIFT
set -eu

if [ -z "${DXLIFT_SPIRV_VAL:-}" ]; then
    echo "needs a current spirv-val in DXLIFT_SPIRV_VAL"
    exit 77
fi
if [ ! -d "$DXLIFT_CORPUS" ]; then
    echo "there is no corpus folder ($DXLIFT_CORPUS)"
    [ -z "${DXLIFT_REQUIRE_CORPUS:-}" ] || exit 1
    exit 77
fi

dxlift=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0
failed=0

record() {
    if "$@"; then
        passed=$((passed + 1))
    else
        echo "failed: $*"
        failed=$((failed + 1))
    fi
}

# validates TARGET [OPTION]...; which shaders may be refused is a matter for test_modules.c.
validates() {
    rm -rf "$work/modules"
    "$dxlift" compile --out-dir "$work/modules" --target "$@" "$DXLIFT_CORPUS" 2>"$work/log" ||
        [ $? -eq 1 ] || return 1
    tail -n 1 "$work/log" | grep '^[1-9][0-9]* translated' &&
        "$DXLIFT_SPIRV_VAL" --target-env "$1" "$work/modules"
}

# Shows that the validator does look at files deep in a folder.
notices_damage() {
    module=$(find "$work/modules" -name '*.spv' | sort | tail -n 1)
    mkdir -p "$work/damaged/inner"
    head -c 64 "$module" >"$work/damaged/inner/cut.spv"
    ! "$DXLIFT_SPIRV_VAL" "$work/damaged" >/dev/null 2>&1
}

for target in vulkan1.0 vulkan1.1 vulkan1.2 vulkan1.3 vulkan1.4; do
    record validates "$target"
done
record validates vulkan1.0 --without all
record validates vulkan1.3 --variables --texel-buffers --debug-names --float-controls-2
record validates vulkan1.1 --with all --without scalar-layout --insert-barriers \
    --insert-uav-barriers --varying-level-zero --gradients-as-bias --clamp-cube-levels
record notices_damage

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
