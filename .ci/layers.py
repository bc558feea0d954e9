"""Holds the layering of lib. Usage: layers.py BUILD-DIR, in the top folder, after a build.

The folders stand in the order of the subdir() calls in lib/meson.build, lowest first, and the files
directly in lib stand above them all. No file may call into a higher folder, or include a private
header of one. It may include a public header for its types, unless it stands below the tree: those
folders work without objects.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

LIB = Path("lib").resolve()
SUBDIRS = re.findall(r"^\s*subdir\('([^'/]+)", (LIB / "meson.build").read_text("utf-8"), re.M)
ORDER = list(dict.fromkeys(SUBDIRS))

# A file, what it does with something, and the file that the thing is in.
Use = tuple[Path, str, Path]


def level(file: Path) -> int:
    folder, *rest = file.relative_to(LIB).parts
    if rest and folder not in ORDER:
        sys.exit(f"lib/{folder} has C in it, but no subdir() in lib/meson.build")
    return ORDER.index(folder) if rest else len(ORDER)


def list_symbols(which: str, object_file: Path) -> list[str]:
    listing = subprocess.check_output(["nm", "-P", "-g", which, object_file], text=True)
    return [line.split()[0] for line in listing.splitlines()]


def find_calls(build: Path) -> Iterator[Use]:
    commands = json.loads((build / "compile_commands.json").read_text("utf-8"))
    objects = {(build / command["file"]).resolve(): build / command["output"]
               for command in commands if command["output"].startswith("lib/libgameflow")}
    homes = {symbol: source for source, object_file in objects.items()
             if source.is_relative_to(LIB)
             for symbol in list_symbols("--defined-only", object_file)}
    if "game_state_start" not in homes:
        sys.exit(f"the library's object files are not in {build}")

    for source in sorted(set(homes.values())):
        for symbol in list_symbols("--undefined-only", objects[source]):
            if symbol in homes:
                yield source, f"uses {symbol}, of", homes[symbol]


def find_includes() -> Iterator[Use]:
    for file in sorted(LIB.rglob("*.[ch]")):
        below_tree = level(file) < ORDER.index("tree")
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', file.read_text("utf-8"), re.M):
            found = [path for path in (file.parent / name, LIB / name) if path.exists()]
            if found and (below_tree or name.endswith("-private.h")):
                yield file, "includes", found[0].resolve()


def main(build: str) -> int:
    faults = [f"lib/{user.relative_to(LIB)}: {use} lib/{home.relative_to(LIB)}, which is above it"
              for user, use, home in [*find_calls(Path(build)), *find_includes()]
              if level(home) > level(user)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
