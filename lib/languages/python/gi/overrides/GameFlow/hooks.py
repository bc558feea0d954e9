"""Finds a subclass's hooks as Python would, and wraps them before PyGObject connects them."""

# mypy: disable-error-code="import, attr-defined"

from __future__ import annotations

import functools
import inspect
import sys
import warnings
from typing import Any

from gi.repository import GameFlow
from gi.types import snake_case

from . import callbacks, coroutines, values

_KINDS = {
    "handle_event": callbacks.EVENT,
    "next_state": callbacks.NEXT_STATE,
    "restore_data": callbacks.RESTORE_DATA,
    "save_data": callbacks.SAVE_DATA,
    "start_task": callbacks.START_TASK,
    "work_finish": callbacks.WORK_FINISH,
}


def is_native(cls: type) -> bool:
    return cls.__module__.startswith(("gi.", "gobject"))


def _list_hooks(cls: type) -> dict[str, str]:
    """Gives each hook's longer name, by which PyGObject knows it too."""
    infos = [vars(base)["__info__"] for base in cls.__mro__
             if base.__module__ == "gi.repository.GameFlow"]
    return {hook.get_name(): f"do_{snake_case(info.get_type_name())}_{hook.get_name()}"
            for info in infos for hook in info.get_vfuncs()}


def find_definer(cls: type, *names: str) -> type | None:
    """Passes over the library's defaults, so a mixin counts wherever it stands among the bases."""
    return next((base for base in cls.__mro__
                 if not is_native(base) and vars(base).keys() & names), None)


def _warn_of_misnamed(cls: type, hook: str) -> None:
    definer = find_definer(cls, hook)
    # A subclass of a state has had its warning, and a chart's functions may have any name.
    if definer is None or definer is not cls and issubclass(definer, GameFlow.State):
        return
    if inspect.isfunction(vars(definer)[hook]) and not cls.__flow__:
        level = 1
        while sys._getframe(level - 1).f_globals.get("__name__", "").startswith("gi."):
            level += 1
        warnings.warn(f"{definer.__name__}.{hook} is no hook, so GameFlow never calls it. Name it "
                      f"do_{hook}", RuntimeWarning, level)


def connect(cls: type) -> None:
    """Sets each wrapped hook under its longer name. Of the two, PyGObject connects the later one.

    So the program's own method stays as it is, for super() and for direct calls.
    """
    for hook, long_name in _list_hooks(cls).items():
        name = f"do_{hook}"
        if long_name in vars(cls):
            setattr(cls, name, vars(cls)[long_name])
            delattr(cls, long_name)

        definer = find_definer(cls, name, "do_work" if hook == "start_task" else name)
        if definer is None:
            _warn_of_misnamed(cls, "work" if hook == "start_task" else hook)
        elif hook == "work_async":
            raise TypeError(f"{definer.__name__}.{name}: PyGObject cannot override this hook. "
                            "Define async def do_work, or do_start_task")
        else:
            method = getattr(definer, name) if name in vars(definer) else coroutines.start_do_work
            kind = _KINDS.get(hook, callbacks.ACTION)
            setattr(cls, long_name, callbacks.wrap(method, kind, f"{definer.__name__}.{name}"))


class _Default:
    """The library's own hook. PyGObject's cannot be called through super()."""

    def __init__(self, override: type, name: str) -> None:
        self._override, self._name = override, name

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is not None:
            owner = next(base for base in owner.__mro__
                         if is_native(base) and issubclass(base, self._override))
        default = getattr(super(self._override, owner), self._name)

        if instance is None:
            return default
        if self._name == "do_restore_data":
            return lambda data: default(instance, values.pack_saved(data))
        return functools.partial(default, instance)


def allow_super(override: type) -> None:
    for hook in override.__info__.get_vfuncs():
        name = f"do_{hook.get_name()}"
        setattr(override, name, _Default(override, name))
