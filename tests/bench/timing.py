"""The tickless engine beside g_timeout_add: wake-ups, lateness, and what a timer costs."""

import subprocess
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from measure import DEBUG_VARIABLES, DriverError, Job, command_for
from tables import Row, Table, ns

CLOCKS = ("engine", "timeout")
WAITS = {"idle": "No timer", "distant": "A timer a day away"}
LOOPS = {"late": "Idle loop", "busy": "Busy in slices of 5 ms"}
MAX_MEDIAN_GAP_MS = 1

SLEEPERS = (10, 10_000)
COSTS = {
    "same": "One event, while the others sleep on",
    "event": "One event, to each machine in turn",
    "timer": "One timer, for each in turn",
    "fake": "The same, in fake time",
}
MAX_GROWTH = 3

# The two spans hold the same work, so this allows for noise alone.
MAX_YEAR_RATIO = 1.1

Samples = dict[str, list[float]]


def sample_job(build_dir: Path, job: Job, rounds: int) -> Samples:
    """Every figure that the driver prints, by name. It checks its own counts."""
    unset = [f"--unset={name}" for name in DEBUG_VARIABLES]
    command = command_for(build_dir, job)
    samples: Samples = defaultdict(list)
    for _ in range(rounds):
        try:
            output = subprocess.check_output(["env", *unset, "G_DEBUG=fatal-criticals", *command],
                                             text=True)
        except subprocess.CalledProcessError as error:
            raise DriverError(str(error)) from error
        for name, value, *_ in map(str.split, output.splitlines()[1:]):
            samples[name].append(float(value))
    return samples


def sample(build_dir: Path, workload: str, *settings: str, rounds: int = 1) -> Samples:
    return sample_job(build_dir, Job("time", workload, settings), rounds)


def wake_ups(build_dir: Path) -> Table:
    """These only sleep, and so may run side by side."""
    with ThreadPoolExecutor() as pool:
        runs = {wait: [pool.submit(sample, build_dir, f"{wait}-{clock}") for clock in CLOCKS]
                for wait in WAITS}

    rows = []
    for wait, label in WAITS.items():
        ours, theirs = (run.result()["wake-ups"][0] for run in runs[wait])
        rows.append(Row([label, f"{ours:.0f}", f"{theirs:.0f}"], "0", ours == 0))
    return Table(["Wake-ups in 10 s", "Tickless engine", "`g_timeout_add`"], rows)


def lateness(build_dir: Path) -> Table:
    rows = []
    for loop, label in LOOPS.items():
        ours, theirs = (sample(build_dir, f"{loop}-{clock}")["late"] for clock in CLOCKS)
        rows.append(Row([f"{label}: least", f"{min(ours):.3f} ms", f"{min(theirs):.3f} ms"],
                        "never below 0", min(ours) >= 0))
        rows.append(Row([f"{label}: median", f"{median(ours):.3f} ms", f"{median(theirs):.3f} ms"],
                        f"within {MAX_MEDIAN_GAP_MS} ms",
                        abs(median(ours) - median(theirs)) <= MAX_MEDIAN_GAP_MS))
    return Table(["Lateness of 200 timers", "Tickless engine", "`g_timeout_add`"], rows)


def sleepers(build_dir: Path, rounds: int) -> Table:
    runs = [sample(build_dir, f"sleepers-{clock}", f"size={size}", rounds=rounds)
            for clock in CLOCKS for size in SLEEPERS]

    rows = []
    for name, label in COSTS.items():
        growth = min(runs[1][name]) / min(runs[0][name])
        rows.append(Row([label, *(ns(min(run[name])) if name in run else "" for run in runs),
                         f"{growth:.2f}×"], f"at most {MAX_GROWTH}×", growth <= MAX_GROWTH))
    return Table(["Among sleepers", *(f"{size:,} machines" for size in SLEEPERS),
                  *(f"{size:,} `g_timeout_add`" for size in SLEEPERS), "Growth"], rows)


def year(build_dir: Path, rounds: int) -> Table:
    samples = sample(build_dir, "year", rounds=rounds)
    hours, milliseconds = min(samples["hours"]), min(samples["milliseconds"])
    ratio = hours / milliseconds
    return Table(["Fake time", "Over a year", "Over 8.76 s", "Ratio"], [
        Row(["8,760 timers", f"{hours / 1e6:.2f} ms", f"{milliseconds / 1e6:.2f} ms",
             f"{ratio:.2f}×"], f"at most {MAX_YEAR_RATIO}×", ratio <= MAX_YEAR_RATIO),
    ])


def timing(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    yield wake_ups(build_dir)
    yield lateness(build_dir)
    yield sleepers(build_dir, rounds or 5)
    yield year(build_dir, rounds or 5)
