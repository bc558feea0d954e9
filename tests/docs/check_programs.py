"""Builds and runs the manual's programs in one language, and compares what they print.

README.md, beside this file, says how a page marks them.
"""

import argparse
import difflib
import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import harness
import pages

SUFFIXES = {"c": "c", "python": "py", "js": "js", "vala": "vala", "lua": "lua"}
INERT_TAGS = {"", "dot", "flow", "ini", "mermaid", "meson", "output", "text"}
TIME_LIMIT = 120
PKG_CONFIG = os.environ.get("PKG_CONFIG", "pkg-config")


@dataclass
class Program:
    name: str
    language: str
    source: str
    words: tuple
    output: str
    charts: dict


def find_programs(page):
    fences = [block for block in page.blocks if block.fenced and block.tag != "sh"]
    parts = dict.fromkeys(SUFFIXES, "")
    charts = {}

    for block, following in zip(fences, [*fences[1:], None]):
        name = f"{page.path.name}:{block.line}"
        # A misspelt tag would let a program go untested.
        unknown = [w for w in block.words if w not in ("fragment", "part", "gtk") and "=" not in w]
        if unknown or block.tag not in {*SUFFIXES, *INERT_TAGS}:
            raise SystemExit(f"{name}: unknown fence “{' '.join([block.tag, *block.words])}”")

        if block.tag == "flow" and (file_name := re.match(r"// (\S+\.flow)\b", block.text)):
            charts = {**charts, file_name[1]: block.text}
        elif "part" in block.words:
            parts[block.tag] += block.text + "\n"
        elif block.tag in SUFFIXES and "fragment" not in block.words:
            output = following.text if following and following.tag == "output" else ""
            yield Program(name, block.tag, parts[block.tag] + block.text, block.words, output,
                          charts)


def matches(expected, actual):
    lines = expected.splitlines(keepends=True)
    pattern = "".join(r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)
    return re.fullmatch(pattern, actual) is not None


def run(command, folder, env=None):
    return subprocess.run(command, cwd=folder, env=env, timeout=TIME_LIMIT, encoding="utf-8",
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT)


def make_commands(program, source, args):
    """Gives the command that builds the program, if it needs one, and the one that runs it."""
    gtk = ["gtk4"] if "gtk" in program.words else []

    if program.language == "c":
        flags = subprocess.check_output([PKG_CONFIG, "--cflags", "--libs", "gameflow-1", *gtk],
                                        text=True)
        return [*args.tool, source, "-o", "program", *shlex.split(flags)], ["./program"]
    if program.language == "vala":
        packages = [f"--pkg={name}" for name in ["gameflow-1", *gtk]]
        return [*args.tool, *packages, source, "-o", "program"], ["./program"]
    return None, [*args.tool, source]


def check(program, args):
    if "gtk" in program.words and not args.xvfb_run:
        return harness.Skip("needs GTK and xvfb-run")

    env = dict(os.environ, **dict(word.split("=", 1) for word in program.words if "=" in word))
    source = f"program.{SUFFIXES[program.language]}"
    build, start = make_commands(program, source, args)
    if "gtk" in program.words:
        start = [args.xvfb_run, "--auto-servernum", *start]
        # GTK and Fontconfig keep memory until the process ends.
        env["ASAN_OPTIONS"] = "detect_leaks=0"

    with tempfile.TemporaryDirectory() as folder:
        for name, text in {source: program.source, **program.charts}.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        if build and (result := run(build, folder)).returncode != 0:
            return ["it does not build:", result.stdout]
        result = run(start, folder, env)

    if result.returncode != 0:
        return [f"it exits with status {result.returncode}:", result.stdout]
    if not matches(program.output, result.stdout):
        return ["it prints something else:", *difflib.unified_diff(
            program.output.splitlines(), result.stdout.splitlines(), "shown", "printed",
            lineterm="")]
    return []


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xvfb-run", help="without it, programs that need GTK are skipped")
    parser.add_argument("root", type=Path)
    parser.add_argument("language", choices=SUFFIXES)
    parser.add_argument("tool", nargs=argparse.REMAINDER, help="the compiler or interpreter")
    args = parser.parse_args()

    programs = [program for page in pages.read_manual(args.root) for program in find_programs(page)
                if program.language == args.language]
    if not programs:
        raise SystemExit(f"found no program in {args.language}")
    harness.report((program.name, check(program, args)) for program in programs)


if __name__ == "__main__":
    main()
