"""GameFlow.strict()."""

import sys
import unittest

import harness
from support import GameFlow, GLib, expecting, quiet, raises, throw


def call_from_glib(func):
    GLib.idle_add(func)
    GLib.MainContext.default().iteration(True)


def test_a_callback_of_glibs_that_raises_fails_the_test():
    class Case(unittest.TestCase):
        def runTest(self):
            with GameFlow.strict():
                call_from_glib(throw(KeyError("on purpose")))

    with quiet():
        result = Case().run()
    (_, text), = result.errors
    assert "in callback" in text and "KeyError: 'on purpose'" in text, text


def test_the_first_is_raised_and_all_are_printed():
    with raises(KeyError) as caught, quiet() as printed, GameFlow.strict():
        call_from_glib(throw(KeyError("first")))
        call_from_glib(throw(ValueError("second")))
        raise AssertionError("what follows from them")
    assert isinstance(caught.error.__context__, AssertionError)
    assert "first" in printed.getvalue() and "second" in printed.getvalue()


def test_a_clean_block_raises_only_its_own():
    with GameFlow.strict():
        call_from_glib(lambda: None)
    with raises(KeyError), GameFlow.strict():
        raise KeyError


def test_blocks_nest_and_leave_nothing_behind():
    hook = sys.excepthook
    with expecting(KeyError, "outer"):
        with expecting(KeyError, "inner"):
            call_from_glib(throw(KeyError("inner")))
        call_from_glib(throw(KeyError("outer")))
    assert sys.excepthook is hook


harness.main(globals())
