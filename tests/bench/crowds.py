"""A crowd beside a machine for each agent, and beside hand-written tables."""

from collections.abc import Iterator
from pathlib import Path

from measure import Figures, Job, best_of
from tables import Row, Table, ns

DRIVERS = {
    "crowd": "Crowd",
    "table": "C table",
    "sorted": "C table, sorted",
    "statechart": "Statechart",
    "gameflow": "Group of machines",
}
SMALL, LARGE = 100_000, 1_000_000
TIMES_TABLE = {SMALL: 0.75, LARGE: 0.9}
MAX_HEAP = 40
MAX_FLAT_HEAP = 25
TIMES_STATECHART = 1.5

# Each has the changes and the calls of the scattered crowd, and perhaps a limit beside its time.
VARIANTS = {
    "waiting": ("A timeout on every state, which events forestall", 1.5),
    "timed": ("A timeout on every state, in place of the events", 1.5),
    "batched": ("Events through `send_many`", None),
    "polled": ("A condition on every state", None),
}
LIFE = {
    "build": "Add and enter",
    "broadcast": "An event that moves every agent",
    "remove": "Remove, one call for each",
}
MIN_NUMPY_LEAD = 30

KNIGHTS = {"knight-crowd": "Crowd", "knight-table": "C table", "knight-sorted": "C table, sorted"}
KNIGHT_TIMES_TABLE = 0.5
MAX_KNIGHT_HEAP = 64
MAX_KNIGHT_GROWTH = 2
PYTHON_KNIGHTS = 5_000
MIN_KNIGHT_NUMPY_LEAD = 20


def ticks(driver: str, size: int, workload: str = "scattered") -> Job:
    return Job(driver, workload, (f"size={size}",))


def beside_peers(best: dict[Job, Figures]) -> Table:
    rows = []
    for size, limit in TIMES_TABLE.items():
        times = {driver: best[ticks(driver, size)]["crowd"] for driver in DRIVERS}
        ratio = times["crowd"] / times["table"]
        rows.append(Row([f"Tick, per agent, at {size:,}", *map(ns, times.values()),
                         f"{ratio:.2f}× the C table"], f"at most {limit}×", ratio <= limit))

    for size in TIMES_TABLE:
        heap = {driver: best[ticks(driver, size)]["heap"] for driver in DRIVERS}
        rows.append(Row([f"Heap per agent, at {size:,}", *(f"{n:,.0f} B" for n in heap.values()),
                         ""], f"at most {MAX_FLAT_HEAP} B", round(heap["crowd"]) <= MAX_FLAT_HEAP))

    times = {driver: best[job]["toggle"]
             for driver in DRIVERS if (job := Job(driver, "toggle")) in best}
    ratio = times["crowd"] / times["statechart"]
    rows.append(Row(["One agent's toggle", *(ns(times[d]) if d in times else "" for d in DRIVERS),
                     f"{ratio:.2f}× Statechart"],
                    f"at most {TIMES_STATECHART}×", ratio <= TIMES_STATECHART))

    return Table(["Agents spread at random", *DRIVERS.values(), "Ratio"], rows)


def variants(best: dict[Job, Figures]) -> Table:
    rows = []
    for workload, (label, limit) in VARIANTS.items():
        figures = {size: best[ticks("crowd", size, workload)] for size in TIMES_TABLE}
        ratio = max(figures[size]["crowd"] / best[ticks("crowd", size)]["crowd"]
                    for size in TIMES_TABLE)
        rows.append(Row([label, *(ns(figure["crowd"]) for figure in figures.values()),
                         f"{figures[SMALL]['heap']:.0f} B", f"{ratio:.2f}× the tick without"],
                        f"at most {limit}×" if limit else "none", not limit or ratio <= limit))
    return Table(["A crowd's tick, per agent", *(f"{size:,} agents" for size in TIMES_TABLE),
                  "Heap", "Worse ratio"], rows)


def life(best: dict[Job, Figures]) -> Table:
    runs = [best[ticks("crowd", size, "life")] for size in TIMES_TABLE]
    rows = [Row([label, *(ns(run[name]) for run in runs)], "none", True)
            for name, label in LIFE.items()]
    rows.append(Row(["Heap, once all have gone round the chart in step",
                     *(f"{run['heap']:.0f} B" for run in runs)],
                    f"at most {MAX_HEAP} B", max(run["heap"] for run in runs) <= MAX_HEAP))
    return Table(["In a crowd, per agent", *(f"{size:,} agents" for size in TIMES_TABLE)], rows)


def knights(best: dict[Job, Figures]) -> Table:
    small, large = ([best[ticks("knight", size, workload)] for workload in KNIGHTS]
                    for size in (SMALL, LARGE))
    ratio = small[0]["crowd"] / small[1]["crowd"]
    slower, larger = (large[0][name] / small[0][name] for name in ("crowd", "heap"))
    growth = f"at most {MAX_KNIGHT_GROWTH}×"
    return Table(["A knight, per agent", *KNIGHTS.values(), "Ratio"], [
        Row([f"Tick, at {SMALL:,}", *(ns(run["crowd"]) for run in small),
             f"{ratio:.2f}× the C table"],
            f"at most {KNIGHT_TIMES_TABLE}×", ratio <= KNIGHT_TIMES_TABLE),
        Row([f"Tick, at {LARGE:,}", *(ns(run["crowd"]) for run in large),
             f"{slower:.2f}× that at {SMALL:,}"], growth, slower <= MAX_KNIGHT_GROWTH),
        Row([f"Heap, at {SMALL:,}", *(f"{run['heap']:.0f} B" for run in small), ""],
            f"at most {MAX_KNIGHT_HEAP} B", small[0]["heap"] <= MAX_KNIGHT_HEAP),
        Row([f"Heap, at {LARGE:,}", *(f"{run['heap']:.0f} B" for run in large),
             f"{larger:.2f}× that at {SMALL:,}"], growth, larger <= MAX_KNIGHT_GROWTH),
    ])


def from_python(build_dir: Path, rounds: int) -> Table:
    def row(label: str, driver: str, prefix: str, size: int, least: int) -> Row:
        jobs = [Job(driver, prefix + world, (f"--size={size}",)) for world in ("arrays", "objects")]
        arrays, objects = (run["crowd"] for run in best_of(build_dir, jobs, rounds).values())
        lead = objects / arrays
        return Row([f"One tick of {size:,} {label}",
                    *(f"{time * size / 1e6:.2f} ms" for time in (arrays, objects)),
                    f"{lead:.0f}× as fast"], f"at least {least}×", lead >= least)

    return Table(["From Python", "Crowd with NumPy", "Group of machines", "Ratio"], [
        row("moving agents", "numpy", "", SMALL, MIN_NUMPY_LEAD),
        row("knights", "knights", "knights-", PYTHON_KNIGHTS, MIN_KNIGHT_NUMPY_LEAD),
    ])


def crowds(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    def jobs(size: int) -> list[Job]:
        return [*(ticks(driver, size) for driver in DRIVERS),
                *(ticks("crowd", size, workload) for workload in [*VARIANTS, "life"]),
                *(ticks("knight", size, workload) for workload in KNIGHTS)]

    toggles = [Job(driver, "toggle") for driver in DRIVERS if driver != "sorted"]
    best = best_of(build_dir, jobs(SMALL) + toggles, rounds or 10)
    best |= best_of(build_dir, jobs(LARGE), rounds or 3)

    yield beside_peers(best)
    yield variants(best)
    yield life(best)
    yield knights(best)
    yield from_python(build_dir, rounds or 2)
