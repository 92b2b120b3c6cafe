#!/bin/sh
# sample.sh PROGRAM [OPTION...]: dxlift agrees with its plainest form on every twelfth vertex,
# pixel and compute shader of the corpus.
set -eu

files=$(find "$DXLIFT_CORPUS/" -name '*.[vpc]s_[45]_*.dxbc' | LC_ALL=C sort | awk 'NR % 12 == 0')
if [ -z "$files" ]; then
    echo "there is no corpus at $DXLIFT_CORPUS, or too few shaders named NAME.PROFILE.dxbc"
    [ -z "${DXLIFT_REQUIRE_CORPUS:-}" ] || exit 1
    exit 77
fi

can_be_judged() {
    # A loop of this one ends only if a constant is negative.
    case $1 in */advancedhlsl_fx.*) return 1 ;; esac
    # lavapipe needs more than the timeout to compile the probe of a larger shader.
    [ "$(wc -c <"$1")" -le 50000 ] || return 1
    # A seeded index may lie outside a range of registers, which is undefined.
    ! "$DXLIFT" disasm "$1" | grep -Eq '\<(CB|T|U|S)[0-9]+\[[a-z]'
}

# lavapipe crashes on a residency query of an image that is not sparse.
results=$(printf '%s\n' "$files" |
    while read -r file; do
        ! can_be_judged "$file" || printf '%s\0' "$file"
    done | xargs -0 "$@" --without sparse-residency) && status=0 || status=1
printf '%s\n' "$results" | grep -v ': same: '

# A run in which most shaders were skipped or wrote nothing would have shown nothing.
same=$(printf '%s\n' "$results" | grep -c ': same: ')
all=$(printf '%s\n' "$results" | grep -c '\.dxbc: ')
[ $((5 * same)) -ge $((4 * all)) ] || status=1
exit "$status"
