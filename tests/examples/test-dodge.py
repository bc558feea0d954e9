"""Plays Dodge, and looks at its screen. Usage: test-dodge.py NAME COMMAND...

The command runs the game under a player, which makes one of the words of MOVES after each frame:
"." lets 40 ms pass, "<" and ">" do so with an arrow held, "@NAME" writes the screen to that file,
"close" closes the window, and any other word names a key to press. Only the first three take time.
"""

import os
import sys
import tempfile
from pathlib import Path

import harness
from harness import equal

# The game runs in a folder of its own, and Meson names a program from the build folder.
COMMAND = [os.path.abspath(sys.argv[2]), *sys.argv[3:]]
SAVE = f"{sys.argv[1]}.save"

WIDTH = 480
FLYING, HURT, ROCK, LIFE, SIGN = map(bytes.fromhex, "f6d32d e01b24 c0bfbc 33d17a ffffff".split())

# Rocks fall at 0.4, 0.8 and 1.2 s, while the ship is at three different places.
OPENING = ". " * 15 + "< " * 10 + ". " * 10


def wait(seconds):
    return ". " * round(seconds * 25)


def play(moves, save=None, says=""):
    """Gives each screen by its name, and the save file if there is one."""
    with tempfile.TemporaryDirectory() as name:
        if save is not None:
            Path(name, SAVE).write_bytes(save)
        env = os.environ | {"MOVES": " ".join([*moves.split(), "escape"])}
        output = harness.run(*COMMAND, cwd=name, env=env, timeout=120)
        assert output.startswith(says) and len(output.splitlines()) == bool(says), output
        return {path.name.lstrip("@"): path.read_bytes() for path in Path(name).iterdir()}


def find(screen, color):
    """The top left corner of each shape of that colour, from the top down."""
    corners = []
    for y, start in enumerate(range(0, len(screen), 3 * WIDTH)):
        if color in screen[start:start + 3 * WIDTH]:
            corners += [(x, y) for x in range(WIDTH) if begins(screen, start + 3 * x, color)]
    return corners


def begins(screen, at, color):
    return screen.startswith(color, at) and not any(
        at >= back and screen.startswith(color, at - back) for back in (3, 3 * WIDTH))


def same(screen, other):
    equal(find(screen, ROCK), find(other, ROCK))
    assert screen == other, "the screens differ"


def test_rocks_fall_where_the_ship_was():
    seen = play(f"{OPENING} @then > > @later")
    equal(find(seen["then"], ROCK), [(148, 16), (188, 96), (228, 176)])
    equal(find(seen["then"], FLYING), [(148, 312)])
    equal(find(seen["later"], FLYING), [(164, 312)])


def test_three_hits_end_the_game_and_it_begins_again():
    seen = play(f"@new {wait(2.2)} @hit {wait(2.4)} @lost {wait(0.6)} @again")
    equal((len(find(seen["hit"], LIFE)), len(find(seen["hit"], HURT))), (2, 1))
    equal(find(seen["lost"], LIFE), [])
    same(seen["again"], seen["new"])


def test_a_pause_changes_nothing():
    seen = play(f"{OPENING} p @paused {wait(1)} < @still p {wait(0.4)} @after")
    equal(len(find(seen["paused"], SIGN)), 2)
    same(seen["still"], seen["paused"])
    same(seen["after"], play(f"{OPENING} {wait(0.4)} @after")["after"])


def test_slow_motion_takes_four_times_as_long():
    slow = play(f"{OPENING} s {'> ' * 4} {wait(1.6)} @slow s {wait(0.2)} @after")
    usual = play(f"{OPENING} > {wait(0.4)} @slow {wait(0.2)} @after")
    same(slow["slow"], usual["slow"])
    same(slow["after"], usual["after"])


def test_a_load_goes_on_from_the_save():
    sequel = f"@saved {wait(1)} @later"
    first = play(f"{wait(2.2)} < < f5 {sequel}")
    equal(len(find(first["saved"], HURT)), 1)

    for before in "", f"{wait(3)} s p":
        loaded = play(f"{before} f9 {sequel}", first[SAVE])
        same(loaded["saved"], first["saved"])
        same(loaded["later"], first["later"])


def test_a_ship_that_is_saved_at_the_edge_loads_there():
    first = play(f"{'< ' * 35} f5 @saved")
    equal(find(first["saved"], FLYING), [(0, 312)])
    same(play("f9 @saved", first[SAVE])["saved"], first["saved"])


def test_a_save_holds_the_pause_and_the_slow_motion():
    sequel = f". @paused p {wait(0.8)} @later"
    first = play(f"{OPENING} s p f5 {sequel}")
    loaded = play(f"f9 {sequel}", first[SAVE])
    same(loaded["paused"], first["paused"])
    same(loaded["later"], first["later"])


def test_a_missing_or_damaged_save_is_reported():
    for save in None, b"no save":
        seen = play(f"{OPENING} @before f9 @after", save, says="Cannot load: ")
        same(seen["after"], seen["before"])


def test_closing_the_window_quits():
    equal(list(play("@open close @closed")), ["open"])


harness.main(globals())
