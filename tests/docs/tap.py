"""Reports checks in the Test Anything Protocol."""

import sys


def report(results):
    """Takes pairs of a name and the faults that were found, and exits."""
    count = failed = 0
    for count, (name, faults) in enumerate(results, 1):
        faults = "\n".join(faults)
        failed += bool(faults)
        print(f"{'not ok' if faults else 'ok'} {count} {name}", flush=True)
        if faults:
            print(f"{name}:\n{faults}", file=sys.stderr, flush=True)
    print(f"1..{count}")
    sys.exit(1 if failed else 0)
