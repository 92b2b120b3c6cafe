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

# lavapipe crashes on a residency query of an image that is not sparse. Model 5.1 is left out where
# it indexes a range of registers, since a seeded index may lie outside, which is undefined.
results=$(printf '%s\n' "$files" |
    while read -r file; do
        "$DXLIFT" disasm "$file" | grep -Eq '\<(CB|T|U|S)[0-9]+\[[a-z]' || printf '%s\0' "$file"
    done | xargs -0 "$@" --without sparse-residency) && status=0 || status=1
printf '%s\n' "$results" | grep -v ': same: '

# A run in which most shaders were skipped or wrote nothing would have shown nothing.
same=$(printf '%s\n' "$results" | grep -c ': same: ')
all=$(printf '%s\n' "$results" | grep -c '\.dxbc: ')
[ $((5 * same)) -ge $((4 * all)) ] || status=1
exit "$status"
