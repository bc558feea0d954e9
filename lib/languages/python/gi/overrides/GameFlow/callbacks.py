"""Checks the functions that a program hands over, names them, and keeps them collectable."""

# mypy: disable-error-code=import

from __future__ import annotations

import functools
import inspect
import itertools
import traceback
import warnings
import weakref
from dataclasses import dataclass
from typing import Any, Callable

from gi.repository import GameFlow

from . import attached

Func = Callable[..., Any]

_ASYNC_GUARD = ("a guard or a condition must answer at once, and {} is async. Await the answer in "
                "an AsyncState's do_work, and let the guard read it")


def _is_async(func: object) -> bool:
    return any(inspect.iscoroutinefunction(each) or inspect.isasyncgenfunction(each)
               for each in (func, getattr(type(func), "__call__", None)))


def warn_if_async(func: object, role: str) -> None:
    if _is_async(func):
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(
            inspect.currentframe()))
        ours = itertools.takewhile(lambda name: name.startswith("gi."), modules)
        warnings.warn(f"{role} is async, so its body will never run. Use a plain function, or put "
                      "the work in an AsyncState's do_work", RuntimeWarning, len(list(ours)) + 1)


def check_guard(func: object) -> None:
    if _is_async(func):
        raise TypeError(_ASYNC_GUARD.format(_find_name(func) or repr(func)))


def gather(user_data: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[Any, ...]:
    """PyGObject takes user_data as any number of arguments, or as one keyword."""
    if not user_data and "user_data" in keywords:
        user_data = (keywords.pop("user_data"),)
    if keywords:
        raise TypeError(f"got an unexpected keyword argument {next(iter(keywords))!r}")
    return user_data


@dataclass(eq=False)
class _Cell:
    func: Func
    user_data: tuple[Any, ...]
    home: set[_Cell]


class Link:
    """What C holds in place of a transition's function, which the machine's wrapper keeps.

    The collector cannot see a reference that C holds. This way it sees the whole cycle from an
    owner through its machine to its own method.
    """

    __slots__ = ("_cell",)

    def __init__(self, machine: GameFlow.Machine, func: Func, user_data: tuple[Any, ...]) -> None:
        cell = _Cell(func, user_data, attached.ensure(machine, "cells", set))
        cell.home.add(cell)
        self._cell = weakref.ref(cell)

    def __call__(self, source: GameFlow.State) -> Any:
        cell = self._cell()
        return cell and cell.func(source, *cell.user_data)

    def __del__(self) -> None:
        if cell := self._cell():
            cell.home.discard(cell)


class GuardLink(Link):
    __slots__ = ()

    def __call__(self, source: GameFlow.State) -> Any:
        answer = Link.__call__(self, source)
        # A lambda may hide a coroutine, which would count as true.
        if inspect.iscoroutine(answer):
            answer.close()
            raise TypeError(_ASYNC_GUARD.format(answer.__name__))
        return answer


def link(kind: type[Link], machine: GameFlow.Machine | None, func: Func | None,
         user_data: tuple[Any, ...]) -> tuple[Any, ...]:
    """Gives the arguments for the typelib's method, which itself refuses what it cannot call."""
    if machine is None or not callable(func):
        return (func, *user_data)
    return (kind(machine, func, user_data),)


def _find_name(func: object) -> str | None:
    while isinstance(func, functools.partial):
        func = func.func
    name = getattr(func, "__name__", None)
    return name if isinstance(name, str) and name.isidentifier() else None


def _describe_trigger(transition: GameFlow.Transition) -> str:
    """In the words of the diagrams, where a label takes the trigger's place."""
    trigger = transition.get_trigger().value_nick
    if trigger == "event":
        return str(transition.get_event())
    if trigger == "timeout":
        return f"after {transition.get_duration():g} s"
    return "by code" if trigger == "declared" else f"on {trigger}"


def label(transition: GameFlow.Transition, role: str, func: object) -> None:
    """Names the "condition" or the "guard" in the label, unless the program has given its own."""
    name = _find_name(func)
    if name is None and transition.get_label() is None:
        return

    names: dict[str, str | None] = attached.ensure(transition, "names", dict)
    names[role] = name
    if transition.get_label() in (None, names.get("label")):
        text = names.get("condition")
        if guard := names.get("guard"):
            text = f"{text or _describe_trigger(transition)} if {guard}"
        names["label"] = text
        transition.set_label(text)
