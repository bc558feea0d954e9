"""Has an asyncio loop serve GLib's main context, through which a tree's timers and replies come."""

# mypy: disable-error-code="import, attr-defined"

from __future__ import annotations

import asyncio
import contextvars
import math
import threading
import weakref
from contextlib import contextmanager
from typing import Any, Iterator

from gi.repository import GLib, GObject

from . import calls

_POLL_INTERVAL = 0.005

# Not PyGObject's override of it, whose frame would stand between a callback and this call.
_iterate = calls.checked(GLib.MainContext.__base__.iteration, is_loop=True)
_served: weakref.WeakSet[object] = weakref.WeakSet()
_blocked_loops: list[object] = []


def find_running() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def _choose_context() -> GLib.MainContext:
    """The global context is for the main thread, unless another one runs it."""
    if GLib.MainContext.get_thread_default() is None:
        shared = GLib.MainContext.default()
        if threading.current_thread() is threading.main_thread() and shared.acquire():
            shared.release()
        else:
            GLib.MainContext().push_thread_default()
    return GLib.MainContext.ref_thread_default()


def _wait(context: GLib.MainContext, fd: int, timeout: float | None) -> None:
    """Sleeps in GLib's poll until GLib or asyncio has something to do, and does GLib's part."""
    sources = []
    if timeout != 0:
        sources.append(GLib.io_create_watch(GLib.IOChannel.unix_new(fd), GLib.IOCondition.IN))
    if timeout:
        sources.append(GLib.timeout_source_new(math.ceil(timeout * 1000)))

    try:
        for source in sources:
            GObject.source_set_dummy_callback(source)
            source.set_priority(GLib.MAXINT)
            source.attach(context)
        # Attaching a watch wakes the context, so the first turn could not sleep anyway.
        if not _iterate(context, False) and sources:
            _iterate(context, True)
    finally:
        for source in sources:
            source.destroy()


def _serve_in_selector(selector: Any, context: GLib.MainContext) -> None:
    select = selector.select

    def serve(timeout: float | None = None) -> Any:
        if not context.acquire():
            return select(timeout)
        try:
            _wait(context, selector.fileno(), timeout)
        finally:
            context.release()
        return select(0)

    selector.select = serve


def _poll(loop: asyncio.AbstractEventLoop, context: GLib.MainContext) -> None:
    # It serves every flow, and so must not carry one's context variables to another.
    loop.call_later(0 if context.pending() else _POLL_INTERVAL, _poll, loop, context,
                    context=contextvars.Context())
    _iterate(context, False)


def join() -> None:
    """From now on the asyncio loop that is running, if any, serves this thread's main context."""
    loop = find_running()
    if loop is None or loop in _served:
        return
    _served.add(loop)

    if any(cls.__module__ == "gi.events" for cls in type(loop).__mro__):
        return
    # Only asyncio's own loops have a selector, and on Windows it has no descriptor.
    if hasattr(getattr(loop, "_selector", None), "fileno"):
        _serve_in_selector(loop._selector, _choose_context())
    else:
        loop.call_soon(_poll, loop, _choose_context(), context=contextvars.Context())


@contextmanager
def blocking() -> Iterator[None]:
    """Marks a call that holds up the asyncio loop, if it is made from one of its tasks."""
    loop = find_running()
    blocked = loop if loop and asyncio.current_task(loop) else None
    _blocked_loops.append(blocked)
    try:
        yield
    finally:
        _blocked_loops.remove(blocked)


def require(who: str) -> asyncio.AbstractEventLoop:
    loop = find_running()
    if loop is None or loop in _blocked_loops:
        trouble = "play() is holding it up" if loop else "none is running"
        raise RuntimeError(f"{who} needs an asyncio loop, and {trouble}. Call start() on the root "
                           "in a coroutine under asyncio.run(), and then await its supervise()")
    join()
    return loop
