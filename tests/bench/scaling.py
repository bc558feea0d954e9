"""What an agent or a child costs, as their number grows."""

from collections.abc import Iterator
from pathlib import Path

from measure import Figures, Job, best_of
from tables import Row, Table, ns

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
