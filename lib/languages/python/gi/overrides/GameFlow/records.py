"""Keeps the overrides' own data among an object's attributes, where Python's collector sees it."""

# mypy: disable-error-code=import

from __future__ import annotations

import contextvars
from collections import deque
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from gi.repository import GObject

KEY = "_gameflow"
_KEPT_FAILURES = 64


class Record:
    # Of a state: the latest failure in it or inside it.
    failure: Any = None
    # Of a state: the hash of the context that it was given itself.
    context: int | None = None
    # Of a state that is some state's context: itself, so that the search for cycles finds it.
    anchor: GObject.Object | None = None
    # Of a state: whether its __flow__ has yet to be applied.
    awaits_flow = False
    # Of a root: the context variables for its work.
    variables: contextvars.Context | None = None
    # Of a root: the thread that started it.
    thread: int | None = None
    # Of a root that a chart built: that chart.
    chart: GObject.Object | None = None

    @cached_property
    def trees(self) -> list[GObject.Object]:
        """Of an owner: the roots that it holds, so that the search for cycles finds them."""
        return []

    @cached_property
    def funcs(self) -> WeakKeyDictionary[object, tuple[object, object]]:
        """For each callback that C holds: the program's function, and its adapted form."""
        return WeakKeyDictionary()

    @cached_property
    def failures(self) -> deque[Any]:
        """Of a root: the latest in its tree."""
        return deque(maxlen=_KEPT_FAILURES)

    @cached_property
    def names(self) -> dict[str, str | None]:
        """Of a transition: its functions' names, and the label that was made of them."""
        return {}


def peek(wrapper: GObject.Object) -> Record | None:
    record: Record | None = vars(wrapper).get(KEY)
    return record


def ensure(wrapper: GObject.Object) -> Record:
    """Passes over a subclass's __getattr__ and __setattr__, which may do anything."""
    record = peek(wrapper)
    if record is None:
        record = vars(wrapper)[KEY] = Record()
    return record
