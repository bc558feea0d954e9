"""Results beside their targets, as Markdown tables."""

from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    cells: Sequence[str]
    target: str
    met: bool


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Row]

    def __str__(self) -> str:
        lines = [
            [*self.headings, "Target", "Met"],
            ["---", *["---:"] * (len(self.headings) - 1), "---", "---"],
            *([*row.cells, row.target, "yes" if row.met else "**no**"] for row in self.rows),
        ]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def ns(value: float) -> str:
    return f"{value:.1f} ns" if value < 100 else f"{value:,.0f} ns"
