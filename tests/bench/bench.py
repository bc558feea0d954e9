"""Measures GameFlow beside its peers, and prints the results as Markdown tables.

The exit status is 0 if every target is met, 1 if one is missed, and 2 if a driver fails or its
counters are wrong.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from crowds import crowds
from measure import DriverError, Figures, Job, best_of, run_once
from saving import saving
from tables import Row, Table, ns
from timing import timing
from viewer import viewer

COMPILED = {
    "gameflow": "GameFlow",
    "statechart": "Statechart",
    "statechart-pooled": "Statechart, pooled",
    "qt": "Qt",
    "table": "C table",
}
TIMES_STATECHART = {
    "toggle": ("Toggle", 3.5),
    "nested": ("Nested", 4),
    "tick": ("Tick", 3),
    "crowd": ("Group of machines, per agent and tick", 2.5),
}
MAX_HEAP = 1600
MIN_PYTHON_LEAD = 4

# A small crowd gets more batches: a few short ones could all fall in one slow spell, which would
# flatter the growth.
AGENT_BATCHES = {10_000: 40, 100_000: 8, 1_000_000: 3}
AGENT_STEPS = {
    "build": "Build and start",
    "tick": "Tick",
    "broadcast": "Broadcast",
    "remove": "Remove in random order",
    "stop": "Stop",
}
MAX_AGENT_GROWTH = 3
CHILDREN = (4, 1_000, 10_000)
CHILD_STEPS = {
    "build": "Build, per child",
    "event": "Change by event",
    "go_to": "Change by `go_to`",
}
MAX_CHILD_GROWTH = 2

PACING_SECONDS = 10
MAX_TICKS_OFF = 1


def comparison(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    jobs = [Job(driver, workload) for workload in TIMES_STATECHART for driver in COMPILED]
    jobs += [Job("gobject", "toggle"), Job("gobject", "nested")]
    python_jobs = [Job("python", "gameflow"), Job("python", "transitions")]
    best = best_of(build_dir, jobs + python_jobs, rounds or 30)

    rows = []
    for workload, (label, limit) in TIMES_STATECHART.items():
        times = {driver: best[Job(driver, workload)][workload] for driver in COMPILED}
        ratio = times["gameflow"] / times["statechart"]
        floor = best.get(Job("gobject", workload))
        rows.append(Row([label, *map(ns, times.values()), ns(floor[workload]) if floor else "", "",
                         f"{ratio:.2f}× Statechart"], f"at most {limit}×", ratio <= limit))

    heap = {driver: best[Job(driver, "crowd")]["heap"] for driver in COMPILED}
    rows.append(Row(["Heap per agent", *(f"{size:,.0f} B" for size in heap.values()), "", "",
                     f"{heap['gameflow'] / heap['statechart']:.2f}× Statechart"],
                    f"at most {MAX_HEAP:,} B", heap["gameflow"] <= MAX_HEAP))

    ours, theirs = (best[job]["toggle"] for job in python_jobs)
    rows.append(Row(["Toggle from Python", ns(ours), *[""] * len(COMPILED), ns(theirs),
                     f"{theirs / ours:.2f}× as fast"],
                    f"at least {MIN_PYTHON_LEAD}×", theirs / ours >= MIN_PYTHON_LEAD))

    yield Table(["Workload", *COMPILED.values(), "GObject alone", "transitions", "Ratio"], rows)


def growth_rows(labels: dict[str, str], best: dict[Job, Figures], limit: int) -> list[Row]:
    """Growth is the worst time at a larger size over the time at the smallest."""
    rows = []
    for name, label in labels.items():
        times = [figures[name] for figures in best.values()]
        growth = max(times[1:]) / times[0]
        rows.append(Row([label, *map(ns, times), f"{growth:.2f}×"],
                        f"at most {limit}×", growth <= limit))
    return rows


def scaling(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    jobs = [Job("scaling", "agents", (f"size={size}", f"batches={batches}"))
            for size, batches in AGENT_BATCHES.items()]
    yield Table(["Per agent", *(f"{size:,} agents" for size in AGENT_BATCHES), "Growth"],
                growth_rows(AGENT_STEPS, best_of(build_dir, jobs, rounds or 3), MAX_AGENT_GROWTH))

    jobs = [Job("scaling", "children", (f"size={size}",)) for size in CHILDREN]
    yield Table(["In one machine", *(f"{size:,} children" for size in CHILDREN), "Growth"],
                growth_rows(CHILD_STEPS, best_of(build_dir, jobs, rounds or 5), MAX_CHILD_GROWTH))


def pacing(build_dir: Path, _rounds: int | None) -> Iterator[Table]:
    rows = []
    for rate in (40, 60):
        ideal = rate * PACING_SECONDS
        engine, timeout = (
            run_once(build_dir, Job("pacing", clock, (f"steps={ideal}", f"size={rate}")))["ticks"]
            for clock in ("engine", "timeout")
        )
        rows.append(Row([f"{rate} Hz", str(ideal),
                         *(f"{n:.1f} ({n / ideal - 1:+z.2%})" for n in (engine, timeout))],
                        f"within {MAX_TICKS_OFF} tick", abs(engine - ideal) <= MAX_TICKS_OFF))
    yield Table([f"Ticks in {PACING_SECONDS} s", "Ideal", "GameEngine", "`g_timeout_add`"], rows)


def main() -> int:
    parts = {
        "table": comparison,
        "crowds": crowds,
        "scaling": scaling,
        "pacing": pacing,
        "time": timing,
        "saving": saving,
        "viewer": viewer,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_dir", type=Path, help="a release build with -Dbenchmarks=true")
    parser.add_argument("parts", nargs="*", default=[], metavar="part",
                        help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--rounds", type=int, help="how many to take the best of")
    args = parser.parse_intermixed_args()
    for part in args.parts:
        if part not in parts:
            parser.error(f"no part named {part}; there are {', '.join(parts)}")
    if args.rounds is not None and args.rounds < 1:
        parser.error("--rounds must be above 0")

    all_met = True
    try:
        for part in args.parts or parts:
            print(f"Measuring: {part}", file=sys.stderr)
            for table in parts[part](args.build_dir.resolve(), args.rounds):
                print(table, end="\n\n", flush=True)
                all_met &= all(row.met for row in table.rows)
    except DriverError as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
