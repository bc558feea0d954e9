"""Compares the public API with the baseline, which may only grow.

To record additions: meson compile -C _build record-api
"""

import argparse
import sys
from pathlib import Path

import surface


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="add what is new to the baseline")
    parser.add_argument("baseline", type=Path)
    parser.add_argument("gir")
    parser.add_argument("folders", nargs="+", help="where the headers are")
    args = parser.parse_args()

    old = dict(line.split(": ", 1) for line in args.baseline.read_text().splitlines())
    new = surface.read_facts(args.gir, args.folders)

    faults = [f"removed: {key}" for key in old if key not in new]
    faults += [f"changed: {key}\n  was {old[key]}\n  now {new[key]}"
               for key in old if new.get(key, old[key]) != old[key]]
    if faults:
        sys.exit("\n".join([*faults, "The public API is frozen: add to it, but change nothing."]))

    added = [f"added: {key}" for key in new if key not in old]
    if args.record:
        args.baseline.write_text("".join(f"{key}: {new[key]}\n" for key in sorted(new)))
        print("\n".join(added))
    elif added:
        sys.exit("\n".join([*added, "To keep it for good: meson compile -C _build record-api"]))


main()
