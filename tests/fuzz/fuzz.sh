#!/usr/bin/env bash
# Builds a libFuzzer target with asserts, ASan and UBSan, and runs it; see docs/robustness.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

if (($# < 2)) || [[ ! $1 =~ ^(translate|root_signature|assemble|adapter)$ ]]; then
    echo "usage: fuzz.sh translate|root_signature|assemble|adapter SECONDS [LIBFUZZER_OPTION]..." >&2
    exit 2
fi
target=$1
build="build-fuzz"
corpus=${DXLIFT_CORPUS:-../shared/corpus}
seeds=$build/seeds/$target
found=$build/inputs/$target

[[ -f $build/build.ninja ]] || CC=${CC:-clang} meson setup $build -Dtests=enabled \
    -Dbuildtype=debug -Doptimization=1 -Db_sanitize=address,undefined -Db_lundef=false \
    -Db_ndebug=false \
    -Dc_args='-fsanitize=fuzzer-no-link -fno-sanitize-recover=all -DDXLIFT_FUZZING'
ninja -C $build "tests/fuzz/fuzz_$target" programs/dxlift/dxlift

# Sanitizer runtimes of Debian 12's age crash at random where the kernel spreads addresses widely.
launch=()
if setarch -R true 2>/dev/null; then
    launch=(setarch -R)
fi

# copy_seeds FIND_TEST...
copy_seeds() {
    [[ ! -d $corpus ]] || find "$corpus/" -size -17k "$@" -exec cp --backup=numbered -t "$seeds" {} +
}

# The shader tests reach what no compiled shader of the corpus does.
# With an argument, that program assembles them.
extract_test_shaders() {
    cp tests/fuzz/seeds/*.asm "$seeds"
    ninja -C $build programs/runner/dxlift-runner
    "${launch[@]}" tests/support/extract_shaders.sh $build/programs/runner/dxlift-runner "$seeds" "$@"
}

if [[ ! -d $seeds ]]; then
    mkdir -p "$seeds" "$found"
    case $target in
    root_signature) copy_seeds -path '*/root-signatures/*.dxbc' ;;
    assemble)
        extract_test_shaders
        copy_seeds \( -name '*.asm' -o -name '*.dxbc' \)
        ;;
    *)
        extract_test_shaders $build/programs/dxlift/dxlift
        copy_seeds -name '*.dxbc'
        ;;
    esac
fi

exec "${launch[@]}" "$build/tests/fuzz/fuzz_$target" -max_total_time="$2" -max_len=16384 \
    -timeout=60 -print_final_stats=1 -artifact_prefix="$build/$target-" "${@:3}" "$found" "$seeds"
