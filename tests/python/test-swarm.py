"""Plays the NumPy example from inside its own main loop. Usage: test-swarm.py EXAMPLE"""

import contextlib
import importlib.util
import io
import runpy
import sys

import gi
import harness
from harness import equal

if not importlib.util.find_spec("numpy") or "4.0" not in \
        gi.Repository.get_default().enumerate_versions("Gtk"):
    print("1..0 # SKIP NumPy or GTK 4 is missing here")
    sys.exit()

gi.require_version("Gtk", "4.0")
from gi.repository import Gio, GLib, Gtk  # noqa: E402


def play(seen):
    """Yields whenever the main loop should go on. It supplies the ticks itself."""
    while not (window := Gio.Application.get_default().get_active_window()):
        yield
    view = window.get_child().get_first_child()
    swarm = view.swarm
    engine = swarm.get_engine()
    engine.set_manual(True)
    motion = next(c for c in view.observe_controllers() if type(c) is Gtk.EventControllerMotion)

    def after(seconds):
        for _ in range(round(seconds / 0.1)):
            engine.tick(0.1)
        return {state.get_name() for state in swarm.get_chart().observe_children()
                if swarm.get_n_agents(state)}

    def count_near():
        return int((abs(swarm.place - (300 + 200j)) < 40).sum())

    motion.emit("leave")
    seen["calm"] = after(2)
    near = count_near()
    motion.emit("motion", 300, 200)
    seen["scared"] = after(0.7)
    seen["cleared"] = count_near() < near / 10

    swarm.draw(Gtk.Snapshot())
    seen["colors"] = len(set(swarm.picture.flat))
    motion.emit("leave")
    seen["recovered"] = after(1)
    seen["agents"] = swarm.get_n_agents(None)
    yield


def test_the_agents_wander_rest_and_flee_the_pointer():
    seen = {}
    steps = play(seen)

    def step():
        try:
            next(steps)
            return True
        except StopIteration:
            return False
        finally:
            if not steps.gi_frame:
                Gio.Application.get_default().quit()

    GLib.timeout_add(10, step)
    with contextlib.redirect_stderr(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        runpy.run_path(sys.argv[1], run_name="__main__")

    equal(printed.getvalue(), "")
    equal(seen, {
        "calm": {"wander", "rest"},
        "scared": {"wander", "rest", "flee"},
        "cleared": True,
        "colors": 4,
        "recovered": {"wander", "rest"},
        "agents": 100_000,
    })


harness.main(globals())
