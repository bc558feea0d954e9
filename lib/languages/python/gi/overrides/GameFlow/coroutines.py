"""Runs a state's do_work as an asyncio task, and lets a coroutine await a state."""

# mypy: disable-error-code=import

from __future__ import annotations

import asyncio
import contextvars
import inspect
import weakref
from contextlib import contextmanager, suppress
from typing import Any, Iterator

from gi.repository import GameFlow, Gio, GLib, GObject

from . import attached, errors, strictness

_POLL_INTERVAL = 0.005

_blocked_loops: list[object] = []


class _Pump:
    """Turns GLib's main context, through which replies come, under a loop that does not."""

    _of_loop: weakref.WeakKeyDictionary[object, weakref.ref[_Pump]] = weakref.WeakKeyDictionary()

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._context = GLib.MainContext.ref_thread_default()
        self._is_needed = all(cls.__module__ != "gi.events" for cls in type(loop).__mro__)
        self._next_turn: asyncio.Handle | None = None
        # The loop itself holds its tasks only weakly.
        self.waiting: set[asyncio.Future[Any]] = set()

    @classmethod
    def ensure(cls, loop: asyncio.AbstractEventLoop) -> _Pump:
        pump = cls._of_loop[loop]() if loop in cls._of_loop else None
        if pump is None:
            pump = cls(loop)
            cls._of_loop[loop] = weakref.ref(pump)
        return pump

    def turn_soon(self, delay: float = 0) -> None:
        if self._next_turn:
            self._next_turn.cancel()
        if self._is_needed:
            # It serves every flow, and so must not carry one's context variables to another.
            self._next_turn = self._loop.call_later(delay, self._turn,
                                                    context=contextvars.Context())

    def _turn(self) -> None:
        self._next_turn = None
        if self.waiting:
            busy = self._context.iteration(False)
            if not self._next_turn:
                self.turn_soon(0 if busy else _POLL_INTERVAL)


@contextmanager
def blocking() -> Iterator[None]:
    """Marks a call that holds up the asyncio loop, if it is made from one of its tasks."""
    loop = None
    with suppress(RuntimeError):
        loop = asyncio.current_task() and asyncio.get_running_loop()

    _blocked_loops.append(loop)
    try:
        yield
    finally:
        _blocked_loops.remove(loop)


def _get_loop(state: GameFlow.State, name: str) -> asyncio.AbstractEventLoop:
    try:
        loop = asyncio.get_running_loop()
        if loop not in _blocked_loops:
            return loop
        trouble = "play() is holding it up"
    except RuntimeError:
        trouble = "none is running"

    raise RuntimeError(
        f"{GameFlow.State.dup_path(state)}: {name} needs an asyncio loop, and {trouble}. Call "
        "start() on the root in a coroutine under asyncio.run(), and then await its supervise()"
    )


def _follow_context(state: GameFlow.State) -> contextvars.Context:
    """Gives that of the last task to start work or to wait in this tree. A reply is in no task."""
    root = GameFlow.State.get_root(state)
    latest = attached.ensure(root, "context", lambda: [contextvars.copy_context()])
    if asyncio.current_task():
        latest[0] = contextvars.copy_context()
    return latest[0]


async def _work(state: GameFlow.AsyncState) -> None:
    awaitable = state.do_work()
    if not inspect.isawaitable(awaitable):
        raise TypeError(f"{type(state).__name__}.do_work must be an async def")
    await awaitable


def start_task(state: GameFlow.AsyncState, task: Gio.Task) -> None:
    """The hook of a class that has a do_work."""
    loop = _get_loop(state, "do_work")
    pump = _Pump.ensure(loop)
    work = _follow_context(state).run(
        lambda: loop.create_task(_work(state), name=GameFlow.State.dup_path(state)))
    pump.waiting.add(work)

    cancellable = task.get_cancellable()
    handler = GObject.Object.connect(cancellable, "cancelled", lambda _: work.cancel())

    def reply(_: object) -> None:
        GObject.Object.disconnect(cancellable, handler)
        exception = None if work.cancelled() else work.exception()
        failure = None
        if exception is not None and not cancellable.is_cancelled():
            failure = errors.record(state, exception)
            strictness.watch(failure)

        # The handler also keeps the failure for as long as the reply has to wait.
        task.connect("notify::completed", lambda *_: pump.waiting.discard(work), failure)
        pump.turn_soon()

        if failure:
            task.return_error(failure.error)
        elif work.cancelled():
            task.return_error(GLib.Error.new_literal(
                Gio.io_error_quark(), "The work's task was cancelled", Gio.IOErrorEnum.CANCELLED))
        else:
            task.return_boolean(True)

    work.add_done_callback(reply)
    pump.turn_soon()


def _finish(state: GameFlow.State, result: Gio.AsyncResult) -> BaseException | None:
    try:
        GameFlow.State.supervise_finish(state, result)
    except GLib.Error as error:
        failure = errors.find(error)
        return failure.exception if failure else error.with_traceback(None)
    return None


async def supervise(state: GameFlow.State) -> bool:
    loop = _get_loop(state, "supervise")
    pump = _Pump.ensure(loop)
    _follow_context(state)
    cancellable = Gio.Cancellable()
    ended: asyncio.Future[BaseException | None] = loop.create_future()

    # Any number of other states may fail before this one's outcome is read.
    kept: dict[str, errors.Failure | None] = {}
    handler = GObject.Object.connect(
        state, "exited", lambda _: kept.update(last=errors.find(GameFlow.State.get_error(state))))

    # The result holds the state from C, so no frame of a traceback may keep it.
    GameFlow.State.supervise_async(
        state, cancellable, lambda _, result: ended.set_result(_finish(state, result)))
    pump.waiting.add(ended)
    pump.turn_soon()

    try:
        await asyncio.shield(ended)
    except asyncio.CancelledError:
        cancellable.cancel()
        # A tree that has not started has nothing to clean up, and might never answer.
        if kept or GameFlow.State.get_active(state):
            await asyncio.shield(ended)
        raise
    finally:
        pump.waiting.discard(ended)
        if GObject.signal_handler_is_connected(state, handler):
            GObject.signal_handler_disconnect(state, handler)

    if (exception := ended.result()) is not None:
        raise exception
    return True
