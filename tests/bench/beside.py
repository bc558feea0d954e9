"""Measures the commonest workloads in two builds, which take turns, and prints a Markdown table.

The exit status is 0 if every target is met, 1 if one is missed, and 2 if a driver fails or its
counters are wrong.
"""

import argparse
import sys
from pathlib import Path

from measure import DriverError, Job, run_once
from tables import Row, Table, ns

# Each has its job, and the figure of that job that counts.
WORKLOADS = {
    "Toggle": (Job("gameflow", "toggle"), "toggle"),
    "Nested": (Job("gameflow", "nested"), "nested"),
    "Tick": (Job("gameflow", "tick"), "tick"),
    "Crowd: one agent's toggle": (Job("crowd", "toggle"), "toggle"),
    "Crowd: tick": (Job("crowd", "scattered"), "crowd"),
    "Crowd: tick, with timeouts that events forestall": (Job("crowd", "waiting"), "crowd"),
    "Crowd: tick, with timeouts in place of events": (Job("crowd", "timed"), "crowd"),
    "Crowd: tick, with `send_many`": (Job("crowd", "batched"), "crowd"),
    "Crowd: tick, with conditions": (Job("crowd", "polled"), "crowd"),
    "Crowd: add and enter": (Job("crowd", "life"), "build"),
    "Crowd: an event for every agent": (Job("crowd", "life"), "broadcast"),
    "Crowd: remove": (Job("crowd", "life"), "remove"),
}
MAX_RATIO = 1.1


def compare(ours: Path, theirs: Path, name: str, rounds: int) -> Table:
    jobs = dict.fromkeys(job for job, _ in WORKLOADS.values())
    runs = []
    for number in range(1, rounds + 1):
        print(f"  round {number} of {rounds}", file=sys.stderr)
        runs.append({(job, build): run_once(build, job)
                     for job in jobs for build in (ours, theirs)})

    rows = []
    for label, (job, figure) in WORKLOADS.items():
        now, then = (min(run[job, build][figure] for run in runs) for build in (ours, theirs))
        rows.append(Row([label, ns(now), ns(then), f"{now / then:.2f}×"],
                        f"at most {MAX_RATIO}×", now / then <= MAX_RATIO))
    return Table(["Workload", "This checkout", name, "Ratio"], rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path, help="a release build with -Dbenchmarks=true")
    parser.add_argument("theirs", type=Path, help="the same, of another commit")
    parser.add_argument("name", help="what to call that commit")
    parser.add_argument("--rounds", type=int, default=15, help="how many to take the best of")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be above 0")

    try:
        table = compare(args.ours, args.theirs, args.name, args.rounds)
    except DriverError as error:
        print(error, file=sys.stderr)
        return 2
    print(table)
    return 0 if all(row.met for row in table.rows) else 1


if __name__ == "__main__":
    sys.exit(main())
