# shellcheck shell=bash
# What the packaging checks share. Each sources this, calls `check` and ends with `finish`.
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

passed=0
failed=0

# check FUNCTION [ARGUMENT]...: the function runs in an empty folder, and its first error fails it.
check() {
    local status
    # Not `if (...)`, inside which bash ignores `set -e`.
    set +e
    (
        set -e
        cd "$(mktemp -d -p "$work")"
        "$@"
    ) >"$work/log" 2>&1
    status=$?
    set -e
    if ((status)); then
        echo "FAILED ${*//$root\//}"
        cat "$work/log"
        failed=$((failed + 1))
    else
        echo "ok     ${*//$root\//}"
        passed=$((passed + 1))
    fi
}

# Fails, and shows its input, unless that is empty.
nothing() {
    ! grep ''
}

finish() {
    echo "$passed passed, $failed failed"
    ((passed && !failed))
}
