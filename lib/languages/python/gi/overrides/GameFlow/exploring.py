"""The explorer's kinds of function, and the one call that a test needs."""

# mypy: disable-error-code=import

from __future__ import annotations

import functools
from typing import Any, Iterable, Iterator, Mapping

from gi.repository import GameFlow, GLib, GObject

from . import callbacks, calls, errors, records
from .calls import Func


def _as_object(result: object) -> object:
    if not isinstance(result, GObject.Object):
        raise TypeError(f"it must return a root or a chart's owner, not {result!r}")
    return result


def _unless_raising(build: Func) -> Func:
    """To build nothing is the way to end a search, once an exception waits to be raised."""
    return lambda: None if calls.is_raising() else _as_object(build())


def _made_unless_false(move: Func) -> Func:
    return lambda built: move(built) is not False


BUILD = callbacks.Kind(lambda built: built, adapt=_unless_raising, blame=calls.throw_first)
QUESTION = callbacks.Kind(bool, blame=calls.throw_first)
MOVE = callbacks.Kind(bool, adapt=_made_unless_false, blame=calls.throw_first)


def _name_each(role: str, funcs: Iterable[Any]) -> Iterator[tuple[str, Func]]:
    for number, each in enumerate(funcs.items() if isinstance(funcs, Mapping) else funcs, 1):
        if isinstance(each, tuple):
            yield each[0], each[1]
        else:
            yield (callbacks.find_name(each) or f"{role} {number}").replace("_", " "), each


def _find_cause(built: GObject.Object | None, error: GLib.Error) -> BaseException | None:
    roots = [] if built is None else [built, *records.ensure(built).trees]
    return next(filter(None, (errors.find_quoted(root, error.message) for root in roots)), None)


def explore(build: Func, *, events: Iterable[Any] = (), ignore: Iterable[str] = (),
            invariants: Iterable[Any] = (), goals: Iterable[Any] = (), moves: Iterable[Any] = (),
            errors: Iterable[BaseException] = (), **properties: Any) -> Any:
    """Searches every configuration, and returns the explorer. A fault is an AssertionError.

    An event is a name, or a pair of a name and a payload. An invariant, a goal or a move is a
    function, or a pair of a name and a function.
    """
    if isinstance(events, str) or isinstance(ignore, str):
        raise TypeError("events and ignore are lists of names")

    latest: list[Any] = [None]

    @functools.wraps(build, updated=())
    def build_and_keep() -> Any:
        latest[0] = build()
        return latest[0]

    callbacks.check(build, "the function given to explore")
    explorer = GameFlow.Explorer.new(build_and_keep)
    explorer.set_properties(**properties)
    for event in events:
        explorer.add_event(*(event if isinstance(event, tuple) else [event]))
    for event in ignore:
        explorer.ignore_event(event)
    for exception in errors:
        explorer.add_error(exception)
    for role, funcs in {"invariant": invariants, "goal": goals, "move": moves}.items():
        for name, func in _name_each(role, funcs):
            getattr(explorer, f"add_{role}")(name, func)

    try:
        explorer.search()
    except GLib.Error as error:
        if not error.matches(GameFlow.explorer_error_quark(), error.code):
            raise
        raise AssertionError(error.message) from _find_cause(latest[0], error)
    return explorer
