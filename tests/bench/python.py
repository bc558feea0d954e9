"""What Python's overrides cost, beside the bare typelib and the library transitions."""

from collections.abc import Iterator
from pathlib import Path

from measure import Job, best_of
from tables import Row, Table, ns

WORKLOADS = {"tick": "A tick, with three hooks", "gameflow": "A toggle, with two hooks"}
MAX_COST = 1.6
MIN_LEAD = 2


def python(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    pairs = {label: (Job("python", workload), Job("python", workload, ("--bare",)))
             for workload, label in WORKLOADS.items()}
    peer = Job("python", "transitions")
    jobs = [*(job for pair in pairs.values() for job in pair), peer]
    times = {job: min(figures.values())
             for job, figures in best_of(build_dir, jobs, rounds or 10).items()}

    rows = []
    for label, (ours, bare) in pairs.items():
        cost = times[ours] / times[bare]
        rows.append(Row([label, ns(times[ours]), ns(times[bare]), "", f"{cost:.2f}× the time"],
                        f"at most {MAX_COST}×", cost <= MAX_COST))

    toggle = times[Job("python", "gameflow")]
    rows.append(Row([WORKLOADS["gameflow"], ns(toggle), "", ns(times[peer]),
                     f"{times[peer] / toggle:.2f}× as fast"],
                    f"at least {MIN_LEAD}×", times[peer] / toggle >= MIN_LEAD))
    yield Table(["From Python", "With the overrides", "Bare typelib", "transitions", "Ratio"], rows)
