"""Plays the GTK example from inside its own main loop. Usage: test-frame-clock.py EXAMPLE"""

import contextlib
import io
import runpy
import sys

import gi
import harness
from harness import equal

try:
    gi.require_version("Gdk", "4.0")
    gi.require_version("Gtk", "4.0")
except ValueError:
    print("1..0 # SKIP GTK 4 has no typelib here")
    sys.exit()
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402


def play(seen):
    """Yields whenever the main loop should go on."""
    while not (window := Gio.Application.get_default().get_active_window()):
        yield
    engine = window.get_child().engine
    ball = engine.find("/run/playing/update/ball")

    for key in (Gdk.KEY_space, Gdk.KEY_space, Gdk.KEY_Escape):
        place, ticks = ball.place, engine.get_ticks()
        while engine.get_ticks() < ticks + 2:
            yield
        seen.append((window.get_title(), "moved" if ball.place != place else "still"))
        keys = next(c for c in window.observe_controllers() if type(c) is Gtk.EventControllerKey)
        keys.emit("key-pressed", key, 0, 0)
    seen.append(engine)


def test_the_ball_moves_pauses_and_quits():
    seen = []
    steps = play(seen)
    GLib.timeout_add(10, lambda: next(steps, False) is None)

    with contextlib.redirect_stderr(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        runpy.run_path(sys.argv[1], run_name="__main__")

    equal(printed.getvalue(), "")
    equal(seen.pop().get_active(), False)
    equal(seen, [("Frame clock", "moved"), ("Paused", "still"), ("Frame clock", "moved")])


harness.main(globals())
