"""Measures GameFlow beside its peers, and prints the results as Markdown tables.

The exit status is 0 if every target is met, 1 if one is missed, and 2 if a driver fails or its
counters are wrong.
"""

import argparse
import importlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import DriverError
from tables import Table

Part = Callable[[Path, int | None], Iterator[Table]]


def find_parts() -> dict[str, Part]:
    """A part is a file NAME.py beside this one, with a function NAME(build_dir, rounds)."""
    names = sorted(path.stem for path in Path(__file__).parent.glob("*.py"))
    modules = {name: importlib.import_module(name) for name in names if name.isidentifier()}
    return {name: getattr(each, name) for name, each in modules.items() if hasattr(each, name)}


def main() -> int:
    parts = find_parts()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_dir", type=Path, help="a release build with -Dbenchmarks=true")
    parser.add_argument("parts", nargs="*", default=[], metavar="part",
                        help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--rounds", type=int, help="how many to take the best of")
    args = parser.parse_intermixed_args()
    for part in args.parts:
        if part not in parts:
            parser.error(f"no part named {part}; there are {', '.join(parts)}")
    if args.rounds is not None and args.rounds < 1:
        parser.error("--rounds must be above 0")

    all_met = True
    try:
        for part in args.parts or parts:
            print(f"Measuring: {part}", file=sys.stderr)
            for table in parts[part](args.build_dir.resolve(), args.rounds):
                print(table, end="\n\n", flush=True)
                all_met &= all(row.met for row in table.rows)
    except DriverError as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
