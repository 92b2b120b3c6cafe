#!/bin/sh
# usage: with-corpus.sh RUNNER ARGUMENT...
# Lets the runner find shaders in the corpus. Without one the test is skipped, or fails under CI.
set -eu

if [ ! -d "${DXLIFT_CORPUS:-}" ]; then
    echo "there is no corpus folder (${DXLIFT_CORPUS:-not set})"
    [ -z "${CI:-}" ] || exit 1
    exit 77
fi
exec "$@" --search "$DXLIFT_CORPUS"
