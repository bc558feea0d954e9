"""The steps that the install tests share. They work in a temporary folder, as a user would."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Skip, equal, run

SOURCE = Path(__file__).resolve().parents[2]
EXAMPLES = SOURCE / "demo" / "examples"
GAME_LOOP = (SOURCE / "tests" / "bindings" / "game-loop.txt").read_text()
MESON = os.environ["MESON"]

# Git's variables would turn it on the checkout, and MALLOC_PERTURB_ slows the compiler.
for variable in list(os.environ):
    if variable.startswith(("GIT_", "MALLOC_PERTURB_", "DESTDIR", "PYTHONPATH")):
        del os.environ[variable]


@contextlib.contextmanager
def workspace():
    with tempfile.TemporaryDirectory(prefix="gameflow-") as folder:
        os.chdir(folder)
        try:
            yield Path(folder).resolve()
        finally:
            os.chdir(SOURCE)


def snapshot(folder):
    """Makes a repository of the checkout as it is now, so that edits count before their commit."""
    if not (SOURCE / ".git").exists() or not shutil.which("git"):
        raise Skip("the source is not a git checkout")

    listing = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=SOURCE)
    for name in map(os.fsdecode, listing.split(b"\0")):
        if (SOURCE / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCE / name, folder / name)

    env = dict(os.environ, GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run(*git, *command, env=env)
    return folder


def build(source, folder, *options):
    """Unoptimised, and behind the tests that run meanwhile and keep real time."""
    run("nice", MESON, "setup", "--buildtype=plain", *options, folder, source)
    run("nice", MESON, "compile", "-C", folder)


def shell(prefix, command):
    """Runs a command in the environment that the manual gives for a prefix."""
    manual = (SOURCE / "doc" / "installing.md").read_text(encoding="utf-8")
    exports = "\n".join(re.findall(r"^export .*", manual, re.MULTILINE))
    return run("sh", "-ec", f"{exports}\n{command}", env=dict(os.environ, prefix=str(prefix)))


def assert_game_loops(prefix, commands):
    """Takes a command for each suffix. They run together, as they mostly sleep."""
    def play(suffix):
        shutil.copy(EXAMPLES / f"game-loop.{suffix}", ".")
        return shell(prefix, commands[suffix])

    with ThreadPoolExecutor() as pool:
        equal(dict(zip(commands, pool.map(play, commands))), dict.fromkeys(commands, GAME_LOOP))
