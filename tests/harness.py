"""Runs a script's test_* functions, and reports them in the Test Anything Protocol."""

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


def main(namespace):
    """Call it with globals()."""
    tests = {name: func for name, func in namespace.items() if name.startswith("test_")}
    failed = False

    print(f"1..{len(tests)}", flush=True)
    for number, (name, func) in enumerate(tests.items(), 1):
        title = f"{number} {name.removeprefix('test_').replace('_', '-')}"
        try:
            func()
        except Skip as reason:
            print(f"ok {title} # SKIP {reason}", flush=True)
        except Exception:
            traceback.print_exc()
            print(f"not ok {title}", flush=True)
            failed = True
        else:
            print(f"ok {title}", flush=True)

    sys.exit(failed)
