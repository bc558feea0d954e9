"""Compares the public API with its recorded listing, so that it changes only on purpose."""

import argparse
import difflib
import sys
from pathlib import Path

import surface


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="rewrite the listing")
    parser.add_argument("baseline", type=Path)
    parser.add_argument("gir")
    parser.add_argument("folders", nargs="+", help="where the headers are")
    args = parser.parse_args()

    facts = surface.read_facts(args.gir, args.folders)
    built = [f"{key}: {facts[key]}" for key in sorted(facts)]
    recorded = args.baseline.read_text().splitlines()
    changes = list(difflib.unified_diff(recorded, built, "recorded", "built", n=0, lineterm=""))

    if args.record:
        args.baseline.write_text("".join(f"{line}\n" for line in built))
        print("\n".join(changes))
    elif changes:
        sys.exit("\n".join([*changes, "If that is meant: meson compile -C _build record-api"]))


main()
