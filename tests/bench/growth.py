"""What each case in the folder growth costs for each of its things, at two sizes."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measure import DEBUG_VARIABLES, DriverError
from tables import Row, Table, ns

# The larger size may no longer fit in the cache. Quadratic work would cost ten times as much.
MAX_GROWTH = 3


def run(build_dir: Path, *args: str) -> str:
    unset = [f"--unset={name}" for name in DEBUG_VARIABLES]
    program = build_dir / "tests" / "bench" / "growth" / "bench-growth"
    try:
        return subprocess.check_output(["env", *unset, str(program), *args], text=True)
    except subprocess.CalledProcessError as error:
        raise DriverError(str(error)) from error


def growth(build_dir: Path, rounds: int | None) -> Iterator[Table]:
    rows = []
    for case in re.findall(r"^/\S+", run(build_dir, "-l"), re.MULTILINE):
        output = "".join(run(build_dir, "-m", "perf", "-p", case) for _ in range(rounds or 3))
        sizes, *times = zip(*re.findall(r"size (\d+): (\S+) (\S+)", output))
        few, many = (min(map(float, samples)) for samples in times)
        rows.append(Row([case[1:], f"{int(sizes[0]):,}", ns(few), ns(many), f"{many / few:.2f}×"],
                        f"at most {MAX_GROWTH}×", many / few <= MAX_GROWTH))
    yield Table(["Case", "Size", "Each", "Each, at ten times the size", "Growth"], rows)
