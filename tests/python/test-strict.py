"""GameFlow.strict(). These tests log criticals and warnings, which must not be fatal here."""

import asyncio
import sys
import traceback
import unittest

import harness
from harness import equal
from support import GameFlow, GLib, expecting, make_machine, quiet, raises, started


def throw(exception):
    def callback(*args):
        raise exception
    return callback


def test_a_hook_that_raises_fails_the_test():
    class Faulty(GameFlow.State):
        def do_enter(self):
            raise KeyError("on purpose")

    class Case(unittest.TestCase):
        def runTest(self):
            with GameFlow.strict(), started(Faulty()):
                pass

    with quiet():
        result = Case().run()
    (_, text), = result.errors
    assert "in do_enter" in text and "KeyError: 'on purpose'" in text, text


def test_every_kind_of_callback_counts():
    for arm in [
        lambda machine, go, func: go.set_guard(func),
        lambda machine, go, func: go.set_action(func),
        lambda machine, go, func: machine.on_condition("a", "b", func),
        lambda machine, go, func: machine.find("a").set_run_func(func),
        lambda machine, go, func: machine.find("b").connect("entered", func),
        lambda machine, go, func: machine.defer(func),
    ]:
        machine, planted = make_machine("a", "b"), ValueError()
        with expecting(ValueError) as caught:
            arm(machine, machine.on_event("a", "b", "go"), throw(planted))
            with started(machine):
                machine.tick(1)
                machine.send("go")
        assert caught.error is planted


def test_the_first_is_raised_and_all_are_printed():
    machine = make_machine()
    with raises(KeyError) as caught, quiet() as printed, GameFlow.strict():
        machine.defer(throw(KeyError("first")))
        machine.defer(throw(ValueError("second")))
        raise AssertionError("what follows from them")
    assert isinstance(caught.error.__context__, AssertionError)
    assert "first" in printed.getvalue() and "second" in printed.getvalue()


def test_a_critical_is_raised_with_the_line_that_caused_it():
    with expecting(RuntimeError, 'go_to: no state named "c"') as caught:
        with started(make_machine("a")) as machine:
            machine.go_to("c")
    equal(traceback.extract_tb(caught.error.__traceback__)[-1].line, 'machine.go_to("c")')


def test_a_guard_that_a_crowd_refuses_gives_no_label():
    chart = make_machine("a", "b")
    go, crowd = chart.on_event("a", "b", "go"), GameFlow.Crowd(chart=chart)
    with expecting(RuntimeError, "set_guard"):
        go.set_guard(bool)
    equal((go.get_label(), crowd.get_chart()), (None, chart))


def test_a_clean_block_raises_only_its_own():
    with GameFlow.strict(), started(make_machine("a")):
        pass
    with raises(KeyError), GameFlow.strict():
        raise KeyError


def test_blocks_nest_and_leave_nothing_behind():
    hook, machine = sys.excepthook, make_machine()
    with expecting(RuntimeError, "outer"):
        with expecting(RuntimeError, "inner"):
            machine.add("inner/", GameFlow.CallbackState())
            machine.defer(throw(KeyError()))
        machine.add("outer/", GameFlow.CallbackState())
    assert sys.excepthook is hook


def test_work_counts_only_if_nothing_takes_its_exception():
    class Step(GameFlow.AsyncState):
        async def do_work(self):
            raise KeyError("on purpose")

    async def main(handled):
        machine = GameFlow.Machine()
        step = machine.add("step", Step())
        machine.add("sorry", GameFlow.CallbackState())
        if handled:
            machine.on_error("step", "sorry")
        with started(machine):
            while step.get_active():
                await asyncio.sleep(0.001)

    with GameFlow.strict():
        asyncio.run(main(handled=True))
    with expecting(KeyError, "on purpose"):
        asyncio.run(main(handled=False))


def test_a_failure_on_purpose_does_not_count():
    with GameFlow.strict(), started(make_machine("a")) as machine:
        machine.find("a").fail(GLib.Error("on purpose"))
        equal(machine.get_active(), False)


harness.main(globals())
