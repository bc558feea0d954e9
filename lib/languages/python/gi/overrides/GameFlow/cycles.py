"""Lets Python's collector find the cycles that pass through a tree.

While C holds an object, PyGObject keeps its attributes by a reference that the collector cannot
see, and so takes for one from outside. For the length of a full collection we lend that reference
to the attributes of the object's holders: its parent, its owner, or the states whose context it
is. The collector then sees the true graph, and we clear what it finds to be garbage.
"""

# mypy: disable-error-code=import

from __future__ import annotations

import atexit
import ctypes
import gc
import sys
import threading
import time
import weakref
from functools import partial
from itertools import compress
from typing import Callable, Iterator

from gi.repository import GameFlow, Gio, GObject

from . import calls, interrupts, records
from .interrupts import Finalizer

_KEY = "_gameflow_marker"
_OLDEST_GENERATION = 2
# A program that builds a large tree has one full collection after another.
_MOST_OF_THE_TIME = 0.02
_NO_RECORD = records.Record()

_State = GameFlow.State
_hash = GObject.Object.__hash__
_count_up = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("Py_IncRef", ctypes.pythonapi))
_count_down = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("Py_DecRef", ctypes.pythonapi))


def _probe() -> Callable[[GObject.Object], object] | None:
    """Finds what PyGObject keeps: the wrapper or, in later versions, just its attributes."""
    store, item = Gio.ListStore(), GObject.Object()
    vars(item)["any"] = None
    before = sys.getrefcount(item)
    store.append(item)

    if gc.get_referents(item).count(vars(item)) != 1:
        return None
    if sys.getrefcount(item) == before + 1:
        return lambda wrapper: wrapper
    # That reference, the wrapper's and the argument.
    return vars if sys.getrefcount(vars(item)) == 3 else None


def _may_be_garbage(state: GameFlow.State) -> bool:
    """Tells a root that C does not plainly hold, and that no other thread is running.

    Until it knows that much, it must not ask for a parent, which that thread may be freeing.
    """
    try:
        is_held = state.__grefcount__ > 1
    except TypeError:
        return False

    record = records.peek(state) or _NO_RECORD
    if is_held and record.anchor is None and (record.chart is None or state.__grefcount__ > 2):
        return False
    if _State.get_active(state) and record.thread != threading.get_ident():
        return False
    return not is_held or _State.get_parent(state) is None


def _list_states() -> Iterator[GameFlow.State]:
    """Unlike isinstance(), this runs no code of any other object's."""
    objects = gc.get_objects()
    return compress(objects, map(partial(type.__subclasscheck__, _State), map(type, objects)))


def _list_parts(state: GameFlow.State) -> Iterator[GameFlow.State]:
    child = _State.get_first_child(state)
    while child is not None:
        yield child
        child = _State.get_next_sibling(child)
    if isinstance(state, GameFlow.Crowd) and (chart := GameFlow.Crowd.get_chart(state)):
        yield chart


def note_context(state: GameFlow.State, context: GObject.Object | None) -> None:
    records.ensure(state).context = None if context is None else _hash(context)
    if isinstance(context, _State):
        records.ensure(context).anchor = context


def note_start(root: GameFlow.State) -> None:
    records.ensure(root).thread = threading.get_ident()


def note_build(root: GameFlow.State, chart: GameFlow.Chart, owner: GObject.Object | None) -> None:
    records.ensure(root).chart = chart
    if owner is not None:
        trees = records.ensure(owner).trees
        trees[:] = [each for each in (*trees, root) if _State.get_owner(each) is owner]


def _find_own_context(state: GameFlow.State) -> GObject.Object | None:
    """A state with none of its own gives its parent's, but does not hold it."""
    context = _State.get_context(state)
    if context is None:
        return None
    parent, record = _State.get_parent(state), records.peek(state)
    is_own = (parent is None or _State.get_context(parent) is not context
              or record is not None and record.context == _hash(context))
    return context if is_own else None


def _list_holders() -> dict[int, list[GObject.Object]]:
    """Each list is an object, and then its holders."""
    states = list(filter(_may_be_garbage, _list_states()))
    lists = {id(state): [state] for state in states}
    seen = set(lists)

    for state in states:
        for part in _list_parts(state):
            lists.setdefault(id(part), [part]).append(state)
            if id(part) not in seen:
                seen.add(id(part))
                states.append(part)
        if (context := _find_own_context(state)) is not None:
            lists.setdefault(id(context), [context]).append(state)

        # A root that has been destroyed has no children, and its chart and owner no tie to it.
        chart = (records.peek(state) or _NO_RECORD).chart
        if chart is not None and _State.get_first_child(state) is not None:
            lists.setdefault(id(chart), [chart]).append(state)
            if (owner := _State.get_owner(state)) is not None:
                lists[id(state)].append(owner)
    return lists


def _is_automatic() -> bool:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    return gc.isenabled() and counts[0] > thresholds[0] and counts[2] > thresholds[2]


class _Lender:
    def __init__(self, find_kept: Callable[[GObject.Object], object]) -> None:
        self._find_kept = find_kept
        self._markers: list[weakref.ref[Finalizer]] = []
        self._garbage: list[GObject.Object] = []
        self._next_time = 0.0

    def _mark(self, wrapper: GObject.Object) -> Finalizer:
        """The marker tells whether the object's attributes are garbage, and holds its loans."""
        marker: Finalizer | None = vars(wrapper).get(_KEY)
        if marker is None:
            marker = Finalizer(partial(self._garbage.append, wrapper), wrapper)
            self._markers.append(weakref.ref(marker))
            vars(wrapper)[_KEY] = marker
        return marker

    def _lend(self) -> None:
        lists = _list_holders().values()
        holding = {id(holder) for _, *holders in lists for holder in holders}

        for wrapper, *holders in lists:
            leads_on = id(wrapper) in holding or vars(wrapper)
            if holders and leads_on and wrapper.__grefcount__ == 1 + len(holders):
                self._mark(wrapper)
                kept = self._find_kept(wrapper)
                # It refers to `kept` twice for one count, so C may safely let go meanwhile. The
                # collector calls finalizers before it clears anything, and then looks again.
                loan = Finalizer(partial(_count_up, kept), kept)
                for holder in holders:
                    self._mark(holder).held.append(loan)
                _count_down(kept)

    def _settle(self) -> None:
        garbage = self._garbage[:]
        while self._markers:
            if marker := self._markers.pop()():
                setattr(marker, "__del__", bool)
                del vars(marker.held[0])[_KEY]
        self._garbage.clear()

        for wrapper in garbage:
            vars(wrapper).clear()
            if isinstance(wrapper, _State):
                _State.set_context(wrapper, None)

    def follow(self, phase: str, info: dict[str, int]) -> None:
        if self._markers or self._garbage:
            self._settle()
        if phase != "start" or info["generation"] != _OLDEST_GENERATION:
            return

        began = time.monotonic()
        if began >= self._next_time or not _is_automatic():
            with calls.alone() as is_alone:
                if is_alone:
                    self._lend()
            self._next_time = began + (time.monotonic() - began) / _MOST_OF_THE_TIME


def reveal() -> None:
    find_kept = _probe()
    if find_kept is None:
        return

    follow = _Lender(find_kept).follow
    interrupts.pass_through(follow)
    gc.callbacks.append(follow)
    atexit.register(gc.callbacks.remove, follow)
