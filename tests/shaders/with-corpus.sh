#!/bin/sh
# usage: with-corpus.sh RUNNER ARGUMENT...
# Lets the runner find shaders in the corpus. Without one the test is skipped, or fails if
# DXLIFT_REQUIRE_CORPUS is set. Another folder of shaders lacks the files that the cases name.
set -eu

if [ ! -f "${DXLIFT_CORPUS:-}/index.tsv" ]; then
    echo "needs the project's own corpus, with its index.tsv (${DXLIFT_CORPUS:-not set})"
    [ -z "${DXLIFT_REQUIRE_CORPUS:-}" ] || exit 1
    exit 77
fi
exec "$@" --search "$DXLIFT_CORPUS"
