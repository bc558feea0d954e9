"""Runs the drivers, each workload in a process of its own, and checks what they count."""

import math
import os
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from expected import Settings, expected_counts

# Each would change what is measured.
DEBUG_VARIABLES = ("GAMEFLOW_DEBUG", "G_SLICE", "GOBJECT_DEBUG", "MALLOC_PERTURB_")

Figures = dict[str, float]


class DriverError(Exception):
    pass


class Job(NamedTuple):
    driver: str
    workload: str
    settings: tuple[str, ...] = ()


def command_for(build_dir: Path, job: Job) -> list[str]:
    script = Path(__file__).with_name(f"driver-{job.driver}.py")
    if script.exists():
        program = [sys.executable, str(script)]
    else:
        program = [str(build_dir / "tests" / "bench" / f"bench-{job.driver}")]
    return [*program, job.workload, *job.settings]


def parse_pairs(words: Sequence[str]) -> dict[str, int]:
    return {name: int(value) for name, value in (word.split("=") for word in words)}


def read_output(workload: str, output: str) -> Figures:
    """A line of settings, then lines that each hold a name, a figure and the hooks' counts."""
    header, *lines = (line.split() for line in output.splitlines())
    expected = expected_counts(workload, Settings(**parse_pairs(header)))
    names = [line[0] for line in lines]
    if names != list(expected):
        raise ValueError(f"it reported {names}, not {list(expected)}")

    for name, _, *pairs in lines:
        counts = Counter(parse_pairs(pairs))
        for hook in sorted(counts | expected[name]):
            if counts[hook] != expected[name][hook]:
                raise ValueError(
                    f"in {name}, {hook} was called {counts[hook]} times, not {expected[name][hook]}"
                )
    return {line[0]: float(line[1]) for line in lines}


def run_once(build_dir: Path, job: Job) -> Figures:
    command = command_for(build_dir, job)
    env = {name: value for name, value in os.environ.items() if name not in DEBUG_VARIABLES}
    env["G_DEBUG"] = "fatal-criticals"
    try:
        process = subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True, check=True)
        return read_output(job.workload, process.stdout)
    except subprocess.CalledProcessError as error:
        raise DriverError(f"{shlex.join(command)}: ended with status {error.returncode}") from error
    except (OSError, ValueError) as error:
        raise DriverError(f"{shlex.join(command)}: {error}") from error


def best_of(build_dir: Path, jobs: Sequence[Job], rounds: int) -> dict[Job, Figures]:
    """Every job runs once in each round, so that a slow spell of the machine hits all alike."""
    best: dict[Job, Figures] = {job: {} for job in jobs}
    for number in range(1, rounds + 1):
        print(f"  round {number} of {rounds}", file=sys.stderr)
        for job in jobs:
            for name, value in run_once(build_dir, job).items():
                best[job][name] = min(value, best[job].get(name, math.inf))
    return best
