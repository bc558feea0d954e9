"""Runs a state's work as an asyncio task, and lets a coroutine await a state."""

# mypy: disable-error-code=import

from __future__ import annotations

import asyncio
import contextvars
import inspect
from typing import Any, Callable

from gi.repository import GameFlow, Gio, GLib, GObject

from . import calls, errors, loops, records
from .calls import Func

_State = GameFlow.State


def follow_variables(state: GameFlow.State) -> contextvars.Context:
    """Gives those of the last task to start work or to wait in this tree. A reply is in no task."""
    record = records.ensure(_State.get_root(state))
    if record.variables is None or asyncio.current_task():
        record.variables = contextvars.copy_context()
    return record.variables


async def _work(state: GameFlow.State, func: Callable[[], Any], name: str) -> None:
    try:
        awaitable = func()
        if not inspect.isawaitable(awaitable):
            raise TypeError(f"{name} must be an async def")
        await awaitable
    except BaseException as exception:
        # asyncio itself passes these on.
        if calls.is_fatal(exception):
            _State.stop(_State.get_root(state))
        raise


def _run(state: GameFlow.State, task: Gio.Task, func: Callable[[], Any], name: str) -> None:
    path = _State.dup_path(state)
    loop = loops.require(f"{path}: {name.rpartition('.')[2]}")
    work = follow_variables(state).run(
        lambda: loop.create_task(_work(state, func, name), name=path))

    # This handler also keeps the work, which the loop holds only weakly.
    cancellable = task.get_cancellable()
    handler = GObject.Object.connect(cancellable, "cancelled", lambda _: work.cancel())

    def reply(_: object) -> None:
        GObject.Object.disconnect(cancellable, handler)
        exception = None if work.cancelled() else work.exception()
        if task.return_error_if_cancelled():
            return
        if work.cancelled():
            task.return_error(GLib.Error.new_literal(
                Gio.io_error_quark(), "The work's task was cancelled", Gio.IOErrorEnum.CANCELLED))
        elif exception is not None:
            task.return_error(errors.record(state, exception))
        else:
            task.return_boolean(True)

    work.add_done_callback(reply)


def start(state: GameFlow.State, task: Gio.Task, func: Callable[[], Any], name: str) -> None:
    """Awaits what `func` returns. If no asyncio loop runs yet, the next main loop may be one."""
    def start_late(_: object) -> None:
        try:
            if not task.return_error_if_cancelled():
                _run(state, task, func, name)
        except RuntimeError as exception:
            task.return_error(errors.record(state, exception))

    if calls.end_search(f"{name}: the explorer cannot run a coroutine. Unset run-work, "
                        "and act out the work's effect in work-returned"):
        task.return_boolean(False)
    elif loops.find_running():
        _run(state, task, func, name)
    else:
        idle = GLib.idle_source_new()
        idle.set_priority(GLib.PRIORITY_DEFAULT)
        idle.set_callback(start_late, None)
        idle.attach(task.get_context())


def start_do_work(state: GameFlow.AsyncState, task: Gio.Task) -> None:
    """The start_task of a class that has a do_work."""
    start(state, task, state.do_work, f"{type(state).__name__}.do_work")


async def wait(state: GameFlow.State, verb: str, begin: Func, finish: Func, *args: object) -> bool:
    """Awaits one of the state's async calls. Cancelling waits for the state to clean up."""
    loop = loops.require(f"{_State.dup_path(state)}: {verb}")
    follow_variables(state)
    cancellable = Gio.Cancellable()
    ended: asyncio.Future[BaseException | None] = loop.create_future()

    # The result holds the state from C, so no frame of a traceback may keep it.
    def end(_: object, result: Gio.AsyncResult) -> None:
        try:
            finish(state, result)
            ended.set_result(None)
        except GLib.Error as error:
            ended.set_result(errors.to_exception(state, error.with_traceback(None)))

    begin(state, *args, cancellable, end)
    try:
        await asyncio.shield(ended)
    except asyncio.CancelledError:
        cancellable.cancel()
        await asyncio.shield(ended)
        raise

    if (exception := ended.result()) is not None:
        raise exception
    return True
