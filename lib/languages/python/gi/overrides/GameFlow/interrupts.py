"""Lets Ctrl-C, and the stop() of an asyncio loop, end an engine's play."""

# mypy: disable-error-code="import, attr-defined"

from __future__ import annotations

from contextlib import ExitStack, contextmanager
from typing import Callable, Iterator

from gi import _ossighelper
from gi.repository import GameFlow, GLib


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
