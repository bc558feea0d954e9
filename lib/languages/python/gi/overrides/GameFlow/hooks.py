"""Checks and wraps a program's hooks, before PyGObject connects them."""

# mypy: disable-error-code=import

from __future__ import annotations

from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Callable, Iterator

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


def _check_state(result: object, role: str) -> Any:
    """PyGObject 3.58 would crash on anything else."""
    if result is not None and not isinstance(result, GameFlow.State):
        raise TypeError(f"{role} must return a state or None, not {result!r}")
    return result


def wrap_next(func: Func) -> Func:
    def next_state(machine: GameFlow.Machine, completed: GameFlow.State) -> Any:
        return _check_state(func(machine, completed), f"{type(machine).__name__}.do_next_state")

    return next_state


def connect(cls: type, owner: str, hook: str, wrap: Callable[[Func], Func]) -> None:
    """PyGObject also knows a hook by a longer name, and connects the one that was set later.

    So the subclass's own method stays as it is, for super() and for direct calls.
    """
    long_name = f"do_game_{owner}_{hook}"
    method = vars(cls).get(long_name) or vars(cls).get(f"do_{hook}")
    if callable(method):
        setattr(cls, long_name, wrap(method))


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
        return _check_state(child, f"restore's function, asked for {name!r},")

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
