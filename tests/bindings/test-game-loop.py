"""Holds the game loop in every language to one output. Usage: test-game-loop.py COMMAND..."""

import sys
from pathlib import Path

import harness


def test_it_prints_what_the_others_do():
    harness.equal(harness.run(*sys.argv[1:]), Path(__file__).with_name("game-loop.txt").read_text())


harness.main(globals())
