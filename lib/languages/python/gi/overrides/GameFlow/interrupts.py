"""Keeps Ctrl-C from being lost, and lets it or the stop() of an asyncio loop end a play."""

# mypy: disable-error-code="import, attr-defined"

from __future__ import annotations

import ctypes
import sys
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, Callable, Iterator

from gi import _ossighelper
from gi.repository import GameFlow, GLib

from . import calls

_raise_soon = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)(
    ("PyThreadState_SetAsyncExc", ctypes.pythonapi))


class Finalizer:
    """Calls a C function as it goes. One in Python could be cut short by Ctrl-C."""

    __slots__ = ("__del__", "held", "__weakref__")

    def __init__(self, func: Callable[[], object], *held: Any) -> None:
        setattr(self, "__del__", func)
        self.held = list(held)


def pass_through(func: object) -> None:
    """Python ignores a Ctrl-C that strikes in a function that has no caller, such as a __del__."""
    previous = sys.unraisablehook

    def unraisablehook(details: Any) -> Any:
        if details.object is func and calls.is_fatal(details.exc_value):
            # It must not strike again until this hook has returned.
            return Finalizer(partial(_raise_soon, threading.get_ident(), details.exc_type))
        return previous(details)

    sys.unraisablehook = unraisablehook


@contextmanager
def stopping(engine: GameFlow.Engine) -> Iterator[None]:
    own_context = GLib.MainContext.get_thread_default()
    context = own_context or GLib.MainContext.default()

    with ExitStack() as stack:
        def attach(source: GLib.Source, func: Callable[[object], object]) -> None:
            source.set_priority(GLib.PRIORITY_HIGH)
            source.set_callback(func, None)
            source.attach(context)
            stack.callback(source.destroy)

        # Python runs a signal handler between any two lines, which is no place for exit hooks.
        def stop_soon() -> None:
            attach(GLib.idle_source_new(), lambda _: GameFlow.State.stop(engine))

        stack.enter_context(_ossighelper.register_sigint_fallback(stop_soon))

        # It runs none while C has control, so a signal must wake the loop. From 3.50 on,
        # PyGObject does that as part of running asyncio. It wakes only the global context.
        if hasattr(_ossighelper, "get_event_loop"):
            stack.enter_context(_ossighelper.get_event_loop(context).running(stop_soon))
        else:
            stack.enter_context(_ossighelper.wakeup_on_signal())
        if own_context:
            attach(GLib.timeout_source_new(100), lambda _: GLib.SOURCE_CONTINUE)

        yield
