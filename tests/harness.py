"""Runs a script's test_* functions, and reports results in the Test Anything Protocol."""

import subprocess
import sys
import traceback


class Skip(Exception):
    """Raised by a test that cannot run here, with the reason."""


def equal(actual, expected):
    assert actual == expected, f"\n     got: {actual!r}\nexpected: {expected!r}"


def run(*command, status=0, **options):
    """Runs a program, checks how it exits, and returns all that it printed."""
    result = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, encoding="utf-8", **options)
    assert result.returncode == status, (
        f"{' '.join(map(str, command))} exited with {result.returncode}:\n{result.stdout}")
    return result.stdout


def report(results):
    """Takes pairs of a name and its faults, or else a Skip; prints each as it comes, and exits."""
    count = failed = 0
    for count, (name, outcome) in enumerate(results, 1):
        if isinstance(outcome, Skip):
            print(f"ok {count} {name} # SKIP {outcome}", flush=True)
        elif faults := "\n".join(outcome):
            failed += 1
            print(f"not ok {count} {name}", flush=True)
            print(f"{name}:\n{faults}", file=sys.stderr, flush=True)
        else:
            print(f"ok {count} {name}", flush=True)

    print(f"1..{count}", flush=True)
    sys.exit(1 if failed else 0)


def attempt(func):
    try:
        func()
    except Skip as reason:
        return reason
    except Exception:
        return [traceback.format_exc()]
    return []


def main(namespace):
    """Call it with globals()."""
    report((name.removeprefix("test_").replace("_", "-"), attempt(func))
           for name, func in list(namespace.items()) if name.startswith("test_"))
