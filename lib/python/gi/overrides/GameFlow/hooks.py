"""Checks and wraps a program's hooks, before PyGObject connects them."""

# mypy: disable-error-code=import

from __future__ import annotations

from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Iterator

from gi.repository import GameFlow, Gio, GLib

from . import callbacks, coroutines, errors, values
from .callbacks import Func

_save_faults: ContextVar[list[Exception]] = ContextVar("save_faults")


def check(cls: type) -> None:
    infos = [vars(base)["__info__"] for base in cls.__mro__
             if base.__module__ == "gi.repository.GameFlow"]
    hooks = {f"do_{hook.get_name()}" for info in infos for hook in info.get_vfuncs()}

    if "do_work_async" in hooks and vars(cls).keys() & {"do_work_async",
                                                        "do_game_async_state_work_async"}:
        raise TypeError(f"{cls.__name__}.do_work_async: PyGObject cannot override this hook. "
                        "Define async def do_work, or do_start_task")

    for name in sorted(hooks & vars(cls).keys()):
        callbacks.warn_if_async(vars(cls)[name], f"{cls.__name__}.{name}")


def wrap_save(func: Func) -> Func:
    """Lets it return a plain value. PyGObject 3.58 would crash on anything but a variant."""
    def save_data(state: GameFlow.State, *user_data: Any) -> GLib.Variant | None:
        try:
            return values.pack_saved(func(state, *user_data))
        except Exception as exception:
            if (faults := _save_faults.get(None)) is None:
                raise
            faults.append(exception)
            return None

    return save_data


def wrap_restore(func: Func) -> Func:
    def restore_data(state: GameFlow.State, data: GLib.Variant | None, *user_data: Any) -> None:
        func(state, values.unpack_saved(data), *user_data)

    return restore_data


WRAPPERS = {"save_data": wrap_save, "restore_data": wrap_restore}


def connect_saving(cls: type) -> None:
    """PyGObject also knows a hook by a longer name, and connects the one that was set later.

    So the subclass's own methods stay as they are, for super() and for direct calls.
    """
    for hook, wrap in WRAPPERS.items():
        method = vars(cls).get(f"do_game_state_{hook}") or vars(cls).get(f"do_{hook}")
        if callable(method):
            setattr(cls, f"do_game_state_{hook}", wrap(method))


@contextmanager
def saving() -> Iterator[None]:
    """Raises what a do_save_data raised: a save that lacks data must not pass for a good one."""
    faults: list[Exception] = []
    token = _save_faults.set(faults)
    try:
        yield
    finally:
        _save_faults.reset(token)
    if faults:
        raise faults[0]


def wrap_recreate(func: Func | None, user_data: tuple[Any, ...]) -> Func | None:
    if not callable(func):
        return func
    build = func

    def recreate(parent: GameFlow.State, name: str, data: GLib.Variant | None) -> Any:
        child = build(parent, name, values.unpack_saved(data), *user_data)
        # PyGObject 3.58 would crash on it.
        if child is not None and not isinstance(child, GameFlow.State):
            raise TypeError(f"restore's function must return a state or None for {name!r}, "
                            f"not {child!r}")
        return child

    return recreate


def wrap_start(func: Func) -> Func:
    """The traceback of an exception holds the task, which so would never count as dropped."""
    def start_task(state: GameFlow.AsyncState, task: Gio.Task) -> None:
        try:
            func(state, task)
        except Exception as exception:
            if not task.had_error():
                task.return_error(errors.record(state, exception).error)
            raise

    return start_task


def connect_work(cls: type) -> None:
    """Of do_start_task and do_work, the one that is nearest in the resolution order counts."""
    for base in cls.__mro__:
        own = {} if base.__module__ == "gi.repository.GameFlow" else dict(vars(base))
        if "do_start_task" in own or "do_work" in own:
            start = own.get("do_start_task", coroutines.start_task)
            setattr(cls, "do_game_async_state_start_task", wrap_start(start))
            return
