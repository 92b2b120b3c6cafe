"""Reads Meson's JSON log of a test run. Names the tests that were skipped, and counts the cases.

usage: summarize.py TESTLOG.json
"""
import json
import re
import sys
from collections import Counter

CLOSING_LINE = re.compile(r"(\d+) passed, (\d+) failed(?:, (\d+) skipped)?")


def count_cases(test):
    """Takes the counts from the program's closing line. A program without one counts once."""
    lines = CLOSING_LINE.findall(test.get("stdout", ""))
    passed, failed, skipped = (int(number or 0) for number in lines[-1]) if lines else (0, 0, 0)
    if test["result"] in ("OK", "EXPECTEDFAIL"):
        return Counter(passed=passed if lines else 1, skipped=skipped)
    if test["result"] == "SKIP":
        return Counter(passed=passed, skipped=skipped or 1)
    return Counter(passed=passed, failed=failed or 1, skipped=skipped)


def reason_for_skip(test):
    said = [line for line in test.get("stdout", "").splitlines()
            if line.strip() and not CLOSING_LINE.fullmatch(line)]
    return said[-1] if said else "it gives no reason"


def main():
    with open(sys.argv[1], encoding="utf-8") as log:
        tests = [json.loads(line) for line in log]
    for test in tests:
        if test["result"] == "SKIP":
            print(f"left out: {test['name'].rpartition(' / ')[2]}: {reason_for_skip(test)}")
    total = sum(map(count_cases, tests), Counter())
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")


main()
