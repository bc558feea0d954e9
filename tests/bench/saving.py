"""What a save costs in time and in bytes, beside building and starting the same tree."""

from collections.abc import Iterator
from pathlib import Path

from measure import Figures, Job
from tables import Row, Table, ns
from timing import sample_job

# The number of agents, and of times that each thing is done in a round.
SIZES = {1_000: 20, 100_000: 2}
WORKLOADS = ("build", "save", "load", "rebuild")
STEPS = {
    "save": "Save",
    "load": "Restore into a stopped tree",
    "rewind": "Restore into the running tree",
    "rebuild": "Restore, building every agent",
}
MAX_RATIO = 3
MAX_GROWTH = 2
MAX_BYTES = 200

# The others are held to the first.
CONTENTS = {
    "plain": "Machines",
    "timers": "The same, each with two timers",
    "tickless": "The same, under a tickless engine",
    "payloads": "One state's timers, each with a payload",
}
MAX_MEMORY = 5
MAX_SLOWDOWN = 2


def measure(build_dir: Path, size: int, rounds: int) -> Figures:
    """The driver checks its own results."""
    settings = (f"size={size}", f"batches={SIZES[size]}")
    return {name: min(values)
            for workload in WORKLOADS
            for name, values in sample_job(build_dir, Job("save", workload, settings),
                                           rounds).items()}


def weigh(build_dir: Path, rounds: int) -> Table:
    runs = {workload: {name: min(values) for name, values
                       in sample_job(build_dir, Job("save", workload, ()), rounds).items()}
            for workload in CONTENTS}

    def row(label: str, run: Figures) -> Row:
        memory = run["save-memory"], run["rewind-memory"]
        pace = run["rewind"] / run["bytes"]
        slowdown = pace / (runs["plain"]["rewind"] / runs["plain"]["bytes"])
        return Row([label, f"{run['bytes']:.0f} B", *(f"{each:.1f}×" for each in memory),
                    ns(run["rewind"]), f"{slowdown:.2f}×"],
                   f"at most {MAX_MEMORY}× its size, and {MAX_SLOWDOWN}× the time",
                   max(memory) <= MAX_MEMORY and slowdown <= MAX_SLOWDOWN)

    return Table(["A save of 100,000", "Size of each", "Memory to save", "Memory to restore",
                  "Restoring each", "For each byte"],
                 [row(label, runs[workload]) for workload, label in CONTENTS.items()])


def saving(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    few, many = runs = [measure(build_dir, size, rounds or 3) for size in SIZES]
    headings = [f"{size:,} agents" for size in SIZES]

    costs = [Row([label, *(f"{ns(run[step])} ({run[step] / run['build']:.2f}×)" for run in runs)],
                 f"at most {MAX_RATIO}× building and starting",
                 all(run[step] <= MAX_RATIO * run["build"] for run in runs))
             for step, label in STEPS.items()]
    size = Row(["Size of the save", *(f"{run['bytes']:.0f} B" for run in runs)],
               f"at most {MAX_BYTES} B", all(run["bytes"] <= MAX_BYTES for run in runs))
    yield Table(["For each agent", *headings], [*costs, size])

    yield Table([f"From {headings[0]} to {headings[1]}", "Growth for each"], [
        Row([label, f"{many[step] / few[step]:.2f}×"], f"at most {MAX_GROWTH}×",
            many[step] <= MAX_GROWTH * few[step])
        for step, label in STEPS.items()
    ])

    yield weigh(build_dir, rounds or 3)
