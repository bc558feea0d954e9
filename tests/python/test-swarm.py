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
    controllers = {type(controller): controller for controller in view.observe_controllers()}
    motion, click = controllers[Gtk.EventControllerMotion], controllers[Gtk.GestureClick]

    def after(seconds):
        for _ in range(round(seconds / 0.1)):
            engine.tick(0.1)
        return {path for path in ("calm/wander", "calm/rest", "panic", "stunned")
                if swarm.count(path)}

    def count_near():
        return int((abs(swarm.followers.place - (300 + 200j)) < 40).sum())

    motion.emit("leave")
    seen["calm"] = after(2)
    near = count_near()
    swarm.leader.place[0] = 310 + 200j
    motion.emit("motion", 300, 200)
    seen["scared"] = after(0.8), swarm.leader.get_current().get_name()
    seen["cleared"] = count_near() < near / 10

    click.emit("pressed", 1, swarm.leader.place[0].real, swarm.leader.place[0].imag)
    seen["hit"] = "stunned" in after(0), swarm.leader.get_current().get_name()
    swarm.draw(Gtk.Snapshot())
    seen["colors"] = len(set(swarm.picture.flat))
    motion.emit("leave")
    seen["recovered"] = after(3.2), swarm.leader.get_current().get_name()
    seen["agents"] = swarm.crowd.get_n_agents(None)
    yield


def test_the_crowd_and_its_leader_wander_flee_and_are_stunned():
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
        "calm": {"calm/wander", "calm/rest"},
        "scared": ({"calm/wander", "calm/rest", "panic"}, "panic"),
        "cleared": True,
        "hit": (True, "stunned"),
        "colors": 7,
        "recovered": ({"calm/wander", "calm/rest"}, "calm"),
        "agents": 100_000,
    })


harness.main(globals())
