"""How many ticks an engine makes in real time, beside g_timeout_add."""

from collections.abc import Iterator
from pathlib import Path

from measure import Job, run_once
from tables import Row, Table

PACING_SECONDS = 10
MAX_TICKS_OFF = 1


def pacing(build_dir: Path, _rounds: int | None) -> Iterator[Table]:
    rows = []
    for rate in (40, 60):
        ideal = rate * PACING_SECONDS
        engine, timeout = (
            run_once(build_dir, Job("pacing", clock, (f"steps={ideal}", f"size={rate}")))["ticks"]
            for clock in ("engine", "timeout")
        )
        rows.append(Row([f"{rate} Hz", str(ideal),
                         *(f"{n:.1f} ({n / ideal - 1:+z.2%})" for n in (engine, timeout))],
                        f"within {MAX_TICKS_OFF} tick", abs(engine - ideal) <= MAX_TICKS_OFF))
    yield Table([f"Ticks in {PACING_SECONDS} s", "Ideal", "GameEngine", "`g_timeout_add`"], rows)
