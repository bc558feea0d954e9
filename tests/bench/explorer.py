"""How fast the explorer searches the modem's chart, and what it keeps of each configuration."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measure import DEBUG_VARIABLES, DriverError
from tables import Row, Table

CHART = Path(__file__).resolve().parents[2] / "demo" / "examples" / "modem.flow"
MIN_MOVES = 20_000
MAX_BYTES = 200


def measure(build_dir: Path) -> tuple[float, float]:
    env = {name: value for name, value in os.environ.items() if name not in DEBUG_VARIABLES}
    try:
        output = subprocess.check_output(
            [build_dir / "tests" / "explore" / "bench-explorer", CHART], env=env, text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise DriverError(str(error)) from error

    n_configurations, n_moves, seconds, n_bytes = map(float, output.split())
    return n_moves / seconds, n_bytes / n_configurations


def explorer(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    speeds, sizes = zip(*(measure(build_dir) for _ in range(rounds or 3)))

    yield Table(["Exploring the modem's chart", "Figure"], [
        Row(["Moves a second, each on a new tree", f"{max(speeds):,.0f}"],
            f"at least {MIN_MOVES:,}", max(speeds) >= MIN_MOVES),
        Row(["Memory for each configuration", f"{min(sizes):.0f} B"],
            f"at most {MAX_BYTES} B", min(sizes) <= MAX_BYTES),
    ])
