"""Runs the connection flow, which brings its own server. Usage: test-connect.py PROGRAM"""

import signal
import subprocess
import sys

import harness
from harness import equal

WHOLE = """\
attempt 1
  hung up
attempt 2
  /attempt/reading timed out after 1 s
attempt 3
online: hello
"""
CANCELLED = "offline: Operation was cancelled\n"


def test_it_retries_until_it_is_greeted():
    equal(harness.run(sys.argv[1]), WHOLE)


def interrupt_after(line):
    with subprocess.Popen([sys.argv[1]], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True) as program:
        output = ""
        for printed in program.stdout:
            output += printed
            if printed == line:
                program.send_signal(signal.SIGINT)
        return output, program.wait()


def test_ctrl_c_cancels_an_attempt():
    # The attempt lasts a second, which a loaded machine may let pass before the signal is sent.
    for _ in range(5):
        output, status = interrupt_after("attempt 2\n")
        if "timed out" not in output:
            break

    equal((output, status), (WHOLE[:WHOLE.index("  /attempt")] + CANCELLED, 0))


def test_ctrl_c_cancels_a_pause():
    for _ in range(10):
        output, status = interrupt_after("  /attempt/reading timed out after 1 s\n")
        if "attempt 3" not in output:
            break

    equal((output, status), (WHOLE[:WHOLE.index("attempt 3")] + CANCELLED, 0))


harness.main(globals())
