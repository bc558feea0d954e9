"""Records a million steps, and times the viewer's real window on them, on a virtual display."""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import DEBUG_VARIABLES, DriverError
from tables import Row, Table

STEPS = 1_000_000
MACHINES = (10, 1_000)
XVFB = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24")
# Each has a factor to its unit, and a limit.
FIGURES = {
    "Opening": (1, "s", 5),
    "Peak memory": (1e-6, "MB", 300),
    "Moving the cursor, median": (1e3, "ms", 16),
    "Moving the cursor, slowest": (1e3, "ms", 16),
}


def run(*command: str, **variables: str) -> str:
    env = {name: value for name, value in os.environ.items() if name not in DEBUG_VARIABLES}
    try:
        return subprocess.check_output(command, env=env | variables, text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise DriverError(f"{shlex.join(command)}: {error}") from error


def measure(build_dir: Path, machines: int, rounds: int) -> list[float]:
    """Every round makes the same jumps, and each jump counts with its best time."""
    driver = str(build_dir / "tests" / "bench" / "bench-viewer")
    results = []

    with tempfile.TemporaryDirectory() as folder:
        recording = f"{folder}/bench.gameflow"
        run(driver, "record", str(machines), str(STEPS), GAMEFLOW_RECORD=recording)

        for number in range(1, rounds + 1):
            print(f"  round {number} of {rounds}", file=sys.stderr)
            output = run(*XVFB, driver, "view", recording,
                         GDK_BACKEND="x11", GSK_RENDERER="cairo", GTK_A11Y="none")
            n_steps, n_machines, *figures = map(float, output.split())
            if n_steps < STEPS or n_machines != machines:
                raise DriverError(f"the viewer had {n_steps} steps of {n_machines} machines")
            results.append(figures)

    opening, memory, *jumps = (min(values) for values in zip(*results))
    return [opening, memory, statistics.median(jumps), max(jumps)]


def viewer(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    columns = [measure(build_dir, machines, rounds or 5) for machines in MACHINES]
    rows = [
        Row([label, *(f"{value * factor:.1f} {unit}" for value in values)],
            f"under {limit} {unit}", max(values) * factor < limit)
        for (label, (factor, unit, limit)), values in zip(FIGURES.items(), zip(*columns))
    ]
    yield Table(["Viewing a million steps", *(f"{n:,} machines" for n in MACHINES)], rows)
