"""Trees of objects beside Boost.Statechart, Qt and a C table."""

from collections.abc import Iterator
from pathlib import Path

from measure import Job, best_of
from tables import Row, Table, ns

COMPILED = {
    "gameflow": "GameFlow",
    "statechart": "Statechart",
    "statechart-pooled": "Statechart, pooled",
    "qt": "Qt",
    "table": "C table",
}
# The ratios measured at 5f5257b. They move by about a tenth between runs.
TIMES_STATECHART = {
    "toggle": ("Toggle", 4.26),
    "nested": ("Nested", 4.31),
    "tick": ("Tick", 3.10),
    "crowd": ("Group of machines, per agent and tick", 2.85),
}
LEEWAY = 1.1
MAX_HEAP = 1600


def comparison(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    jobs = [Job(driver, workload) for workload in TIMES_STATECHART for driver in COMPILED]
    jobs += [Job("gobject", "toggle"), Job("gobject", "nested")]
    best = best_of(build_dir, jobs, rounds or 30)

    rows = []
    for workload, (label, known) in TIMES_STATECHART.items():
        limit = round(known * LEEWAY, 2)
        times = {driver: best[Job(driver, workload)][workload] for driver in COMPILED}
        ratio = times["gameflow"] / times["statechart"]
        floor = best.get(Job("gobject", workload))
        rows.append(Row([label, *map(ns, times.values()), ns(floor[workload]) if floor else "",
                         f"{ratio:.2f}× Statechart"], f"at most {limit}×", ratio <= limit))

    heap = {driver: best[Job(driver, "crowd")]["heap"] for driver in COMPILED}
    rows.append(Row(["Heap per agent", *(f"{size:,.0f} B" for size in heap.values()), "",
                     f"{heap['gameflow'] / heap['statechart']:.2f}× Statechart"],
                    f"at most {MAX_HEAP:,} B", heap["gameflow"] <= MAX_HEAP))

    yield Table(["Workload", *COMPILED.values(), "GObject alone", "Ratio"], rows)
