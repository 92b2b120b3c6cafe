#!/bin/sh
# Stands in for a test that needs the Debian package $1: skipped, or under CI failed.
echo "this test needs $1"
if [ -n "${CI:-}" ]; then
    echo "0 passed, 1 failed"
    exit 1
fi
echo "0 passed, 0 failed, 1 skipped"
exit 77
