"""Uses GameFlow from outside the checkout. Usage: test-install.py TEST [LANGUAGE=COMMAND]...

The languages are those that this machine has, each with its compiler or interpreter.
"""

import shutil
import sys
from pathlib import Path

import harness
import installing
from harness import equal, run
from installing import EXAMPLES, GAME_LOOP, MESON, SOURCE, shell

HERE = Path(__file__).resolve().parent
tools = dict(argument.split("=", 1) for argument in sys.argv[2:])
FLAGS = "$(pkg-config --cflags --libs gameflow-1)"


def use_every_language(prefix):
    commands = {
        "c": f"game-loop.c -o from-c {FLAGS} && ./from-c",
        "js": "game-loop.js",
        "lua": "game-loop.lua",
        "py": "game-loop.py",
        # valac would otherwise write, and then remove, a C file beside the C example.
        "vala": "--pkg gameflow-1 -X -w -d vala -o from-vala game-loop.vala && vala/from-vala",
    }
    equal(shell(prefix, "pkg-config --variable=prefix gameflow-1"), f"{prefix}\n")
    installing.assert_game_loops(prefix, {
        suffix: f"{tools[suffix]} {rest}" for suffix, rest in commands.items() if suffix in tools
    })

    if "py" in tools:
        script = ("import gi, sys; gi.require_version('GameFlow', '1'); "
                  "from gi.repository import GameFlow; "
                  "print(sys.modules[GameFlow.State.__module__].__file__)")
        found = shell(prefix, f'{tools["py"]} -c "{script}"')
        assert found.startswith(str(prefix)), found
        stubs = Path(found).parents[3] / "gi-stubs"
        assert (stubs / "repository/GameFlow.pyi").exists()
        assert not (stubs / "__init__.pyi").exists(), "it would hide pygobject-stubs"


def plant_pygobject_stubs(prefix):
    prefix.mkdir()
    if "py" not in tools:
        return []

    site = run(tools["py"], SOURCE / "lib/languages/python/site-dir.py", prefix).strip()
    files = [prefix / site / "gi-stubs" / name
             for name in ("repository/GLib.pyi", "repository/__init__.pyi", "__init__.pyi")]
    files[0].parent.mkdir(parents=True)
    for file in files:
        file.write_text("# theirs\n")
    return files


def assert_warned_of_newer_calls(prefix):
    Path("new.c").write_text("#include <gameflow.h>\n"
                             "guint minor (void) { return game_get_minor_version (); }\n")
    command = f"{tools['c']} -c new.c $(pkg-config --cflags gameflow-1) -DGAME_VERSION_MAX_ALLOWED="
    for version in ("1_1", "1_2"):
        equal(shell(prefix, f"{command}GAME_VERSION_{version}"), "")
    warning = shell(prefix, command + "GAME_VERSION_1_0")
    assert "Not available before 1.1" in warning, warning


def unpack_tarball(folder):
    repository = installing.snapshot(folder / "repository")
    run(MESON, "setup", "--auto-features=disabled", "dist", repository)
    run(MESON, "dist", "-C", "dist", "--no-tests", "--formats=gztar")
    shutil.rmtree(repository)

    tarball, = folder.glob("dist/meson-dist/gameflow-*.tar.gz")
    run("tar", "-xf", tarball)
    return tarball.name.removesuffix(".tar.gz")


def assert_spares_pygobject_stubs(prefix, source):
    theirs = plant_pygobject_stubs(prefix)
    run(MESON, "setup", "--reconfigure", "build", source)
    run(MESON, "install", "-C", "build")
    equal([file for file in theirs if file.read_text() != "# theirs\n"], [])
    shutil.rmtree(prefix)


def test_tarball():
    with installing.workspace() as folder:
        prefix = folder / "prefix"
        source = unpack_tarball(folder)
        installing.build(source, "build", f"--prefix={prefix}", "--libdir=lib", "-Dtests=disabled",
                         "-Ddemo=disabled", "-Ddocs=disabled")
        run(MESON, "install", "-C", "build", "--no-rebuild")
        prefix.rename("first")
        assert_spares_pygobject_stubs(prefix, source)
        Path("first").rename(prefix)

        # Only what was installed is left to be found.
        shutil.rmtree("build")
        shutil.rmtree(source)

        equal(list(prefix.rglob("*-private.h")), [])
        use_every_language(prefix)
        if "py" in tools:
            equal(sorted(path.name for path in prefix.rglob("gi-stubs/repository/*")),
                  ["GameFlow.pyi", "_GameFlowObject.pyi", "__init__.pyi"])
        assert_warned_of_newer_calls(prefix)
        if shell(prefix, "pkg-config --atleast-version=4.8 gtk4 && echo yes || true"):
            assert run(prefix / "bin/gameflow-viewer", "--version").startswith("gameflow-viewer 1.")

        if "cpp" in tools:
            shutil.copy(HERE / "header.cpp", ".")
            equal(shell(prefix, f"{tools['cpp']} -std=c++11 -Wall -Wextra -Wpedantic -Werror "
                                f"header.cpp -o from-cpp {FLAGS} && ./from-cpp"), "/idle\n")


def build_as_subproject(folder, *options):
    """Gives the subproject's part of the build."""
    repository = installing.snapshot(folder / "repository")
    shutil.copytree(HERE / "consumer", "game")
    wrap = Path("game/subprojects/gameflow.wrap")
    wrap.parent.mkdir()
    wrap.write_text(f"[wrap-git]\nurl = {repository.as_uri()}\nrevision = head\n\n"
                    "[provide]\ndependency_names = gameflow-1\n")
    for suffix in ("c", "vala"):
        shutil.copy(EXAMPLES / f"game-loop.{suffix}", "game")

    installing.build("game", "build", "--force-fallback-for=gameflow", *options)
    return folder / "build/subprojects/gameflow"


def test_subproject_shared():
    with_vala = "vala" in tools
    with installing.workspace() as folder:
        built = build_as_subproject(folder, f"-Dvala={with_vala}")
        for name in ("demo", "tests", "lib/libgameflow-1.a"):
            assert not (built / name).exists(), name
        for program in ["from-c", *["from-vala"] * with_vala]:
            equal(run(folder / "build" / program), GAME_LOOP)


def test_subproject_minimal():
    """Static, and with no optional feature. The tests are the same C as ever, and only set up."""
    with installing.workspace() as folder:
        run(MESON, "setup", "--auto-features=disabled", "-Dtests=enabled", "-Ddemo=enabled",
            "with-tests", SOURCE)
        built = build_as_subproject(folder, "--auto-features=disabled", "-Dgameflow:werror=true",
                                    "-Dgameflow:default_library=static", "-Dgameflow:demo=enabled")
        assert (built / "lib/libgameflow-1.a").exists()
        equal([path for kind in ("gir", "vapi") for path in built.rglob(f"*.{kind}")], [])
        run(built / "demo/gameflow-demo", "--help")

        shutil.rmtree(built)
        equal(run(folder / "build/from-c"), GAME_LOOP)


name = "test_" + sys.argv[1].replace("-", "_")
harness.main({name: globals()[name]})
