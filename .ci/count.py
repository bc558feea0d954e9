"""Prints "N passed, N failed" for the Meson build folders given, from their test logs.

Usage: count.py FAILED-STAGES BUILD-DIR...

A stage can fail with no test to blame, in the build or in a linter, and then counts as one failure.
"""
import json
import re
import sys
from collections import Counter
from pathlib import Path

TAP_CASE = re.compile(r"^(ok|not ok) \d+(.*)$", re.MULTILINE)


def count_program(result: str, output: str) -> Counter[str]:
    """A program that speaks TAP counts case by case; any other counts as one."""
    counts = Counter(
        "skipped" if "# SKIP" in rest else "passed" if word == "ok" else "failed"
        for word, rest in TAP_CASE.findall(output)
    )
    outcome = {"OK": "passed", "SKIP": "skipped"}.get(result, "failed")
    if not counts or (outcome == "failed" and not counts["failed"]):
        counts[outcome] += 1
    return counts


def main(failed_stages: str, *folders: str) -> None:
    total: Counter[str] = Counter()
    for log in (Path(folder, "meson-logs", "testlog.json") for folder in folders):
        for line in log.read_text(encoding="utf-8").splitlines() if log.exists() else []:
            program = json.loads(line)
            total += count_program(program["result"], program.get("stdout", ""))

    failed = max(total["failed"], int(failed_stages))
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {failed} failed{skipped}")


if __name__ == "__main__":
    main(*sys.argv[1:])
