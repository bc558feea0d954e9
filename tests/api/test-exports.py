"""Holds the exports to the headers. Usage: test-exports.py NM LIBRARY HEADER-FOLDER..."""

import re
import sys

import harness
import surface
from harness import equal

NM, LIBRARY, *FOLDERS = sys.argv[1:]
LINKER_SYMBOLS = {"__bss_start", "_edata", "_end", "_fini", "_init"}

listing = harness.run(NM, "--dynamic", "--defined-only", LIBRARY)
exported = {line.split()[-1] for line in listing.splitlines()} - LINKER_SYMBOLS

headers = surface.read_headers(FOLDERS)
declared = set(re.findall(r"\b(game_\w+) \(", headers))
declared |= {f"{name}_get_type" for name in re.findall(r"G_DECLARE_\w+ \(\w+,\s+(\w+)", headers)}


def test_every_export_has_the_prefix():
    assert "game_state_start" in exported
    equal({name for name in exported if not name.startswith("game_")}, set())


def test_every_export_is_in_the_public_headers():
    equal(exported - declared, set())


def test_every_public_function_is_exported():
    equal(declared - exported, set())


harness.main(globals())
