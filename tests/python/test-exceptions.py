"""Where an exception goes, from every kind of callback; and mistakes, which are logged nowhere."""

import asyncio
import ctypes
import errno
import os
import signal
import sys
import traceback
import weakref

import harness
from harness import equal
from support import (GameFlow, GLib, expecting, make_machine, raises, started, strictly, throw,
                     turn_until)
from gi.repository import Gio, GObject

# A shell starts its background jobs with SIGINT ignored, and Python then leaves it so.
signal.signal(signal.SIGINT, signal.default_int_handler)


def hooked(base, hook, func):
    return type(base)(f"With_{hook}", (base,), {f"do_{hook}": func, "__module__": __name__})()


def by_func(verb):
    def make(func):
        state = GameFlow.CallbackState()
        getattr(state, f"set_{verb}_func")(func)
        return state
    return make


def by_handler(name):
    def make(func):
        state = GameFlow.CallbackState()
        state.connect(name, func)
        return state
    return make


def enter(machine):
    machine.find("a").restart()


def cover(machine):
    machine.push("b")


def uncover(machine):
    machine.push("b")
    machine.pop()


# What calls each hook of the state "a".
TRIGGERS = {
    "enter": enter, "run": lambda machine: machine.tick(1),
    "exit": lambda machine: machine.go_to("b"),
    "completed": lambda machine: machine.find("a").complete(),
    "suspend": cover, "resume": uncover, "handle_event": lambda machine: machine.send("go"),
    "draw": lambda machine: machine.draw(None), "draw_after": lambda machine: machine.draw(None),
}


def build(state=None):
    machine = GameFlow.Machine(initial="a")
    machine.add("a", state or GameFlow.CallbackState())
    for name in ("b", "sorry"):
        machine.add(name, GameFlow.CallbackState())
    return machine


def list_cases():
    """Each gives a name, a function that builds a machine round a callback, and what calls it."""
    def transition(add):
        def make(func):
            add(machine := build(), func)
            return machine
        return make

    def choosing(func):
        inner = hooked(GameFlow.Machine, "next_state", func)
        inner.add("step", GameFlow.CallbackState())
        return build(inner)

    for hook, trigger in TRIGGERS.items():
        yield f"do_{hook}", lambda func: build(hooked(GameFlow.State, hook, func)), trigger
        verb = hook.removeprefix("handle_")
        yield f"set_{verb}_func", lambda func: build(by_func(verb)(func)), trigger
    for name, hook in (("entered", "enter"), ("exited", "exit"), ("completed", "completed")):
        yield name, lambda func: build(by_handler(name)(func)), TRIGGERS[hook]

    go, tick = TRIGGERS["handle_event"], TRIGGERS["run"]
    yield "guard", transition(lambda m, func: m.on_event("a", "b", "go", guard=func)), go
    yield "action", transition(lambda m, func: m.on_event("a", "b", "go", action=func)), go
    yield "condition", transition(lambda m, func: m.on_condition("a", "b", func)), tick
    yield "do_next_state", choosing, lambda machine: machine.find("a/step").complete()


class Bomb:
    """A callback that raises once, when it has been armed."""

    def __init__(self):
        self.armed = None

    def make(self):
        def callback(*args):
            exception, self.armed = self.armed, None
            if exception:
                raise exception
        return callback


def test_the_outermost_call_raises_what_nothing_takes():
    for name, make, trigger in list_cases():
        for planted in (KeyError(name), GLib.Error(f"{name}\0\udcff", "mine", 7)):
            bomb = Bomb()
            with started(make(bomb.make())) as machine:
                bomb.armed = planted
                with raises(Exception) as caught:
                    trigger(machine)
                equal((name, caught.error, machine.get_active()), (name, planted, False))
                assert traceback.extract_tb(planted.__traceback__)[-1].name == "callback"


def test_an_error_transition_takes_it():
    for name, make, trigger in list_cases():
        # No transition leaves a state that is complete or covered.
        if "complete" in name or "suspend" in name:
            continue
        bomb, planted = Bomb(), KeyError(name)
        machine = make(bomb.make())
        machine.on_error("a", "sorry")
        with started(machine):
            bomb.armed = planted
            trigger(machine)
            equal((name, machine.get_current().get_name()), (name, "sorry"))
            assert machine.get_current().get_error().__cause__ is planted


def test_the_end_of_the_program_goes_to_no_transition():
    for name, make, trigger in list_cases():
        for planted in (KeyboardInterrupt(), SystemExit(3)):
            bomb, entered = Bomb(), []
            machine = make(bomb.make())
            machine.on_error("a", "sorry")
            machine.find("sorry").connect("entered", entered.append)
            with started(machine):
                bomb.armed = planted
                with raises(BaseException) as caught:
                    trigger(machine)
                equal((name, caught.error, machine.get_active(), entered),
                      (name, planted, False, []))


def test_a_guard_that_raises_takes_no_fallback():
    for planted in (NameError(), KeyboardInterrupt()):
        machine, discarded = build(), []
        machine.on_event("a", "b", "close", guard=throw(planted))
        machine.on_event("a", "b", "close", action=discarded.append)
        with started(machine), raises(type(planted)):
            machine.send("close")
        equal(discarded, [])


def test_a_ctrl_c_that_comes_while_c_is_at_work_is_not_lost():
    machine = build()
    machine.find("b").set_enter_func(lambda b: None)
    machine.on_event("a", "b", "go")
    # This handler is in C, so the next of Python to run is the first instruction of a callback.
    interrupt = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyErr_SetInterrupt", ctypes.pythonapi))
    GObject.Object.connect(machine.find("a"), "exited", interrupt)
    with started(machine):
        with raises(KeyboardInterrupt):
            machine.send("go")
        equal(machine.get_active(), False)


def test_a_ctrl_c_that_comes_as_a_payload_is_freed_is_not_lost():
    interrupt = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyErr_SetInterrupt", ctypes.pythonapi))
    doomed = GObject.Object()
    watch = weakref.ref(doomed, interrupt)
    # A list frees its last item first.
    both = [GLib.Variant("s", "left"), doomed]
    del doomed
    with raises(KeyboardInterrupt):
        both.clear()
        build()
    equal(watch(), None)


def test_other_callbacks_reach_the_call_that_caused_them():
    class Player(GameFlow.State):
        scored = GObject.Signal()

    def trace(machine, func):
        machine.tracer = GameFlow.Tracer.new(machine)
        machine.tracer.connect("step", func)

    for arm, trigger in [
        (lambda m, func: None, lambda m, func: m.defer(func)),
        (lambda m, func: m.connect("notify::enabled", func), lambda m, _: m.set_enabled(False)),
        (lambda m, func: m.connect_after("notify::current", func), lambda m, _: m.go_to("b")),
        (lambda m, func: m.connect("settled", func), lambda m, _: m.go_to("b")),
        (lambda m, func: m.find("a").connect("scored", func),
         lambda m, _: m.find("a").emit("scored")),
        (lambda m, func: m.find("b").set_save_data_func(func), lambda m, _: m.save()),
        (trace, lambda m, _: m.go_to("b")),
    ]:
        bomb, planted, machine = Bomb(), KeyError(), build(Player())
        arm(machine, func := bomb.make())
        with started(machine):
            bomb.armed = planted
            with raises(KeyError) as caught:
                trigger(machine, func)
        assert caught.error is planted


def test_every_way_of_setting_a_property_raises():
    for pause in (lambda run: run.set_paused(True), lambda run: setattr(run, "paused", True),
                  lambda run: setattr(run.props, "paused", True),
                  lambda run: run.set_property("paused", True),
                  lambda run: run.set_properties(paused=True)):
        run = GameFlow.Run()
        run.find("paused").connect("entered", throw(KeyError()))
        with started(run), raises(KeyError):
            pause(run)


def test_a_call_inside_a_callback_leaves_it_to_the_outermost():
    machine, log = build(), []
    machine.find("a").set_run_func(lambda a, delta: log.append(a.go_to("b")))
    machine.find("b").set_enter_func(throw(KeyError()))
    with started(machine), raises(KeyError):
        machine.tick(1)
    equal(log, [None])


def test_another_trees_exception_passes_through_the_hook_that_called_it():
    inner = build(by_func("event")(throw(KeyError("inner"))))
    outer = build(by_func("run")(lambda a, delta: inner.send("go")))
    outer.on_error("a", "sorry")
    with started(inner), started(outer):
        outer.tick(1)
        equal((inner.get_active(), outer.get_current().get_error().message),
              (False, "KeyError: 'inner'"))


def test_a_second_exception_is_reported_and_the_stop_goes_on():
    machine = build(by_func("run")(throw(KeyError("first"))))
    machine.find("a").set_exit_func(throw(ValueError("second")))
    machine.start()
    with expecting(ValueError, "second"), raises(KeyError, "first"):
        machine.tick(1)
    equal(machine.get_active(), False)


def test_stop_raises_what_an_exit_raised():
    machine = build(by_func("exit")(throw(KeyError())))
    machine.start()
    with raises(KeyError):
        machine.stop()
    equal(machine.get_active(), False)


def test_play_raises_from_the_main_loop():
    for arm in (lambda engine, func: engine.find("a").set_run_func(func),
                lambda engine, func: engine.connect("frame", func)):
        for planted in (KeyError(), SystemExit(3)):
            engine, exited = GameFlow.Engine(interval=0.001), []
            engine.add("a", by_func("exit")(exited.append))
            arm(engine, throw(planted))
            with raises(BaseException) as caught:
                engine.play()
            equal((caught.error, len(exited)), (planted, 1))


def make_doomed(exception):
    engine = GameFlow.Engine(interval=0.001)
    engine.add("a", by_func("run")(throw(exception)))
    return engine


def test_with_no_caller_it_is_reported_as_uncaught():
    engine = make_doomed(KeyError("nobody's"))
    engine.start()
    with expecting(KeyError, "nobody's"):
        turn_until(lambda: not engine.get_active())


def test_play_does_not_take_another_trees():
    doomed, engine = make_doomed(KeyError("other")), GameFlow.Engine(interval=0.001)
    engine.add("a", by_func("run")(lambda a, delta: doomed.get_active() or a.complete()))
    doomed.start()
    with expecting(KeyError, "other"):
        engine.play()
    equal(engine.get_is_complete(), True)


def test_supervise_raises_a_hooks():
    async def main():
        with started(make_doomed(KeyError("hook"))) as engine:
            await engine.supervise()

    with raises(KeyError, "hook"):
        asyncio.run(main())


def test_exit_under_a_main_loop_ends_the_program_after_the_exit_hooks():
    program = """
import sys
from support import GameFlow, GLib
class Quit(GameFlow.State):
    def do_run(self, delta): sys.exit(3)
    def do_exit(self): print("exit")
engine = GameFlow.Engine()
engine.add("quit", Quit())
engine.start()
GLib.MainLoop().run()
"""
    equal(harness.run(sys.executable, "-c", program, status=3, cwd=os.path.dirname(__file__),
                      timeout=60), "exit\n")


def test_an_exception_has_the_nearest_code_of_gio():
    codes = Gio.IOErrorEnum
    for exception, code in [(KeyError(), codes.FAILED), (TimeoutError(), codes.TIMED_OUT),
                            (OSError(errno.ENOSPC, "full"), codes.NO_SPACE),
                            (OSError("no number"), codes.FAILED)]:
        machine = build(by_func("enter")(throw(exception)))
        machine.on_error("a", "sorry")
        with started(machine):
            assert machine.get_current().get_error().matches(Gio.io_error_quark(), code), exception


def test_a_mistake_raises_from_the_call_that_made_it():
    machine = build()
    with started(machine):
        for words, mistake in [
            ('go_to: no state named "c"', lambda: machine.go_to("c")),
            ('no state named "c"', lambda: machine.on_event("a", "c", "go", label="go")),
            ("already started", lambda: machine.start()),
            ("is not a time", lambda: setattr(GameFlow.Delay(), "duration", -1)),
            ("cannot be a state's name", lambda: GameFlow.CallbackState(name="a/b")),
            ("cannot be a state's name", lambda: setattr(GameFlow.Group().props, "name", "a/b")),
        ]:
            with raises(RuntimeError, words):
                mistake()
        equal(machine.get_current().get_name(), "a")


def test_a_mistake_in_a_hook_is_its_exception():
    machine = build(by_func("run")(lambda a, delta: a.go_to("c")))
    with started(machine), raises(RuntimeError, 'no state named "c"') as caught:
        machine.tick(1)
    assert "<lambda>" in [each.name for each in traceback.extract_tb(caught.error.__traceback__)]


def test_a_guard_that_a_crowd_refuses_gives_no_label():
    chart = make_machine("a", "b")
    go, crowd = chart.on_event("a", "b", "go"), GameFlow.Crowd(chart=chart)
    with raises(RuntimeError, "set_guard"):
        go.set_guard(bool)
    equal((go.get_label(), crowd.get_chart()), (None, chart))


def test_an_exception_in_a_crowds_chart_fails_the_crowd():
    chart = make_machine("a")
    chart.find("a").set_run_func(throw(KeyError()))
    crowd = GameFlow.Crowd(chart=chart)
    crowd.add()
    with started(crowd), raises(KeyError):
        crowd.tick(1)


def test_a_failure_on_purpose_raises_nothing():
    with started(make_machine("a")) as machine:
        machine.connect("uncaught", lambda machine, error: True)
        machine.find("a").fail(KeyError("on purpose"))
        equal(machine.get_active(), False)


harness.main(strictly(globals()))
