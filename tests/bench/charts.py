"""What a chart file costs, beside the same tree built by calls."""

from collections.abc import Iterator
from pathlib import Path

from measure import Figures, Job
from tables import Row, Table, ns
from timing import sample_job

# The two trees call the same functions directly, so this allows for noise alone.
MAX_RUN = 1.05
MAX_BUILD = 1.5
MAX_LOAD = 2
MAX_GROWTH = 2


def compare(label: str, ours: float, theirs: float, most: float) -> Row:
    return Row([label, ns(ours), ns(theirs), f"{ours / theirs:.2f}×"], f"at most {most}×",
               ours <= most * theirs)


def charts(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    def measure(workload: str, *settings: str) -> Figures:
        samples = sample_job(build_dir, Job("chart", workload, settings), rounds or 3)
        return {name: min(values) for name, values in samples.items()}

    run, small, reload = measure("run"), measure("build"), measure("reload")
    large = measure("build", "steps=1", "size=10000")
    huge = measure("build", "steps=1", "size=100000", "batches=2")

    yield Table(["Chart files", "Time", "Beside", "Ratio"], [
        compare("An event and a tick, beside calls", run["chart"], run["calls"], MAX_RUN),
        compare("Building a state of 8, beside calls", small["chart"], small["calls"], MAX_BUILD),
        compare("Building a state of 10,000, beside calls", large["chart"], large["calls"],
                MAX_BUILD),
        compare("Loading a state of 10,000, beside building it", large["load"],
                min(large["chart"], large["calls"]), MAX_LOAD),
        compare("Loading a state of 100,000, beside one of 10,000", huge["load"], large["load"],
                MAX_GROWTH),
        compare("Reloading a timeout into a tree of 1,000, beside building it", reload["reload"],
                reload["build"], 1),
    ])
