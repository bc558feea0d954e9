"""Finds the names in a chart among its owner's methods and attributes, and applies __flow__."""

# mypy: disable-error-code="import, attr-defined"

from __future__ import annotations

import functools
import inspect
import os
import sys
from pathlib import Path
from typing import Any

from gi.repository import GameFlow, Gio, GLib, GObject

from . import callbacks, coroutines, hooks, records
from .calls import Func

KINDS = {"action": callbacks.ACTION, "guard": callbacks.GUARD, "run": callbacks.ACTION,
         "draw": callbacks.ACTION, "time": callbacks.TIME, "work": callbacks.START_TASK}

_MISSING = object()
_get_owner = GameFlow.State.get_owner


def to_file(file: Gio.File | str | os.PathLike[str]) -> Gio.File:
    return file if isinstance(file, Gio.File) else Gio.File.new_for_path(os.fspath(file))


def as_work(func: Func) -> Func:
    """An async function gets the state alone. Any other gets the task too, and must return it."""
    def start(state: GameFlow.AsyncState, task: Gio.Task, *user_data: Any) -> None:
        coroutines.start(state, task, lambda: func(state, *user_data),
                         callbacks.find_name(func) or "its work")

    if inspect.iscoroutinefunction(func):
        return start
    return func


def _find_own(owner: GObject.Object, name: str) -> Any:
    """What the owner inherits from a library is not written to be given a state."""
    if name in vars(owner) or hooks.find_definer(type(owner), name):
        return inspect.getattr_static(owner, name)
    return _MISSING


def _call_on_owner(name: str, role: str) -> Func:
    """It serves all owners of a class, and so holds none. One that is gone has nothing to say."""
    def call(state: GameFlow.State, *args: Any) -> Any:
        owner = _get_owner(state)
        found = None if owner is None else getattr(owner, name)
        if not callable(found):
            return found
        return (as_work(found) if role == "work" else found)(state, *args)

    return call


def _resolve(chart: GameFlow.Chart, owner: GObject.Object | None, written: str,
             chart_role: GameFlow.ChartRole) -> None:
    if owner is None:
        return
    name, role = written.replace("-", "_"), chart_role.value_nick
    found = _find_own(owner, name)

    if role == "type":
        modules = (sys.modules.get(cls.__module__) for cls in type(owner).__mro__
                   if not hooks.is_native(cls))
        for each in (found, *(getattr(module, name, None) for module in modules)):
            if isinstance(each, type) and issubclass(each, GameFlow.State):
                return chart.bind_type(written, each)  # type: ignore[no-any-return]
    elif found is not _MISSING and (callable(found) or role in ("guard", "time")):
        title = f"{type(owner).__name__}.{name}"
        if callable(found) and role != "work":
            callbacks.check(found, title)
        bind = getattr(super(GameFlow.Chart, chart), f"bind_{role}")
        bind(written, callbacks.wrap(_call_on_owner(name, role), KINDS[role], title))


def _find_object(chart: GameFlow.Chart, holder: GObject.Object, name: str) -> Any:
    found = getattr(holder, name.replace("-", "_"), None)
    return found if isinstance(found, GObject.Object) else None


def equip(chart: GameFlow.Chart) -> GameFlow.Chart:
    chart.set_collected_owners(True)
    chart.connect_after("resolve", _resolve)
    chart.connect_after("find-object", _find_object)
    return chart


def load_flow(cls: type) -> None:
    """Reads the class's own __flow__, and has its __init__ end by applying what it could not."""
    flow = vars(cls).get("__flow__")
    if isinstance(flow, (str, os.PathLike)):
        folder = Path(getattr(sys.modules.get(cls.__module__), "__file__", None) or "").parent
        flow = to_file(folder / flow)
    if isinstance(flow, Gio.File):
        cls.__flow__ = GameFlow.Chart.new_from_file(flow)

    init = vars(cls).get("__init__")

    def __init__(self: GameFlow.State, *args: Any, **keywords: Any) -> None:
        if init:
            init(self, *args, **keywords)
        else:
            super(cls, self).__init__(*args, **keywords)  # type: ignore[arg-type]
        if type(self) is cls:
            finish_flow(self)

    setattr(cls, "__init__", functools.wraps(init)(__init__) if init else __init__)


def begin_flow(state: GameFlow.State) -> None:
    """The chart may name attributes that the rest of __init__ has yet to set."""
    try:
        state.__flow__.apply(state)
    except GLib.Error:
        records.ensure(state).awaits_flow = True


def finish_flow(state: GameFlow.State) -> None:
    record = records.peek(state)
    if record and record.awaits_flow:
        record.awaits_flow = False
        state.__flow__.apply(state)
