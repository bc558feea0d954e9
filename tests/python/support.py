"""What the tests of the overrides share. Importing it chooses GameFlow's version."""

import contextlib
import io
import sys
import types

import gi

gi.require_version("GameFlow", "1")
from gi.repository import GameFlow, GLib  # noqa: E402


@contextlib.contextmanager
def raises(kind, words=""):
    """Gives an object whose `error` is the exception, once the block has ended."""
    caught = types.SimpleNamespace()
    try:
        yield caught
    except kind as error:
        assert words in str(error), error
        caught.error = error
    else:
        raise AssertionError(f"no {kind.__name__}")


def quiet():
    """Collects the tracebacks that PyGObject prints."""
    return contextlib.redirect_stderr(io.StringIO())


def throw(exception):
    def callback(*args):
        raise exception
    return callback


def make_machine(*names, **properties):
    machine = GameFlow.Machine(**properties)
    for name in names:
        machine.add(name, GameFlow.CallbackState())
    return machine


@contextlib.contextmanager
def started(root):
    root.start()
    try:
        yield root
    finally:
        root.stop()


def turn_until(condition):
    while not condition():
        GLib.MainContext.default().iteration(True)


def strictly(namespace):
    """Gives a script's tests, each of which now fails if an exception reaches no caller."""
    def wrap(test):
        def run():
            with GameFlow.strict():
                test()
        return run

    return {name: wrap(test) for name, test in namespace.items() if name.startswith("test_")}


@contextlib.contextmanager
def expecting(kind, words=""):
    """For an exception that reaches no caller."""
    with raises(kind, words) as caught, quiet(), GameFlow.strict():
        yield caught
    # PyGObject leaves it there for a debugger, and with it all that its frames hold.
    for name in ("last_type", "last_value", "last_traceback", "last_exc"):
        vars(sys).pop(name, None)
