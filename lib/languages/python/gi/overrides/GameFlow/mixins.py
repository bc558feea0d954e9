"""Lets a mixin's attributes win over the names that GameFlow has gained since 1.0.

In `class Page(GameFlow.State, Saveable)`, State comes first. Its `save` would hide the one that
the program has always called.
"""

from __future__ import annotations

import inspect
from typing import Any

_NAMES_OF_1_0 = frozenset("""
    add advance cancel_send check complete declare do_completed do_draw do_draw_after do_enter
    do_exit do_handle_event do_next_state do_resume do_run do_suspend draw dup_path find
    find_context forget get_active get_alpha get_cancellable get_context get_current get_depth
    get_elapsed get_enabled get_engine get_event get_event_data get_history get_initial get_interval
    get_is_complete get_manual get_max_catch_up get_name get_parent get_previous get_suspended
    get_terminal get_ticks get_time_scale go_to new observe_children on_complete on_condition
    on_event on_timeout parent_instance play pop post push remove restart send send_later
    send_on_signal set_context set_enabled set_history set_initial set_interval set_manual
    set_max_catch_up set_name set_terminal set_time_scale start stop tick to_dot to_mermaid
""".split())
_OUR_MODULES = ("gi.repository.GameFlow", "gi.overrides.GameFlow")
_NOTHING = object()


class _GivingWay:
    """Stands for a method, unless a class later in the resolution order has its name.

    Copying the mixin's attribute into the subclass would not do for one that calls super().
    """

    def __init__(self, home: type, name: str) -> None:
        self.home, self.name = home, name
        self.override = vars(home).get(name, _NOTHING)

    def find_rival(self, owner: type) -> Any:
        order = owner.__mro__
        for base in order[order.index(self.home) + 1:]:
            if self.name in base.__dict__ and base.__module__ not in _OUR_MODULES:
                return base.__dict__[self.name]
        return _NOTHING

    def __get__(self, instance: object, owner: type) -> Any:
        for found in (self.find_rival(owner), self.override):
            if found is not _NOTHING:
                return found.__get__(instance, owner) if hasattr(found, "__get__") else found
        return getattr(super(self.home, owner if instance is None else instance), self.name)


def give_way(override: type) -> None:
    for name in {*vars(override), *vars(override.__bases__[0])} - _NAMES_OF_1_0:
        if not name.startswith("_"):
            setattr(override, name, _GivingWay(override, name))


def expose_properties(subclass: type) -> None:
    """An assignment asks only the first attribute of its name, so a property must come first."""
    first: dict[str, object] = {}
    for base in reversed(subclass.__mro__):
        first.update(vars(base))

    for name, attribute in first.items():
        if isinstance(attribute, _GivingWay):
            if inspect.isdatadescriptor(rival := attribute.find_rival(subclass)):
                setattr(subclass, name, rival)
