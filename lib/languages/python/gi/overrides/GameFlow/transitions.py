"""Describes a transition by keywords, and names its functions in its label."""

# mypy: disable-error-code=import

from __future__ import annotations

import functools
from typing import Any

from gi.repository import GameFlow, GObject

from . import callbacks, records
from .calls import Func

# In the order in which they are set.
_KEYWORDS = ("guard", "action", "watch", "duration", "repeats", "error", "kind", "label")


def _describe(transition: GameFlow.Transition, keyword: str, value: Any) -> None:
    if keyword in ("guard", "action"):
        getattr(transition, f"set_{keyword}")(value)
    elif keyword == "watch":
        for pair in value if isinstance(value, list) else [value]:
            transition.watch(*pair)
    else:
        setattr(transition, keyword, value)


def adding(method: Func) -> Func:
    """Overrides a method that adds a transition."""
    @functools.wraps(method)
    def add(self: GameFlow.Machine, *args: Any, **keywords: Any) -> Any:
        given = {name: keywords.pop(name) for name in _KEYWORDS if name in keywords}
        # help() shows this keyword, but PyGObject knows it only as `from`.
        if "from_" in keywords:
            args = (keywords.pop("from_"), *args)

        transition = method(self, *args, **keywords)
        try:
            for keyword, value in given.items():
                _describe(transition, keyword, value)
        except BaseException:
            GameFlow.Machine.remove_transition(self, transition)
            raise
        return transition

    return add


def _make_label(transition: GameFlow.Transition, names: dict[str, str | None]) -> str | None:
    """In the words of the diagrams, where a label takes the trigger's place."""
    condition, guard = names.get("condition"), names.get("guard")
    trigger, seconds = transition.get_trigger().value_nick, transition.get_duration()
    if guard is None:
        return condition
    if trigger == "when":
        return f"when {guard} for {seconds:g} s" if seconds else f"when {guard}"

    words = {
        "event": transition.get_event(),
        "timeout": f"{'every' if transition.get_repeats() else 'after'} {seconds:g} s",
        "declared": "by code",
    }
    return f"{condition or words.get(trigger, f'on {trigger}')} if {guard}"


def _relabel(transition: GameFlow.Transition, *unused: object) -> None:
    names = records.ensure(transition).names
    if transition.get_label() in (None, names.get("label")):
        names["label"] = _make_label(transition, names)
        transition.set_label(names["label"])


def label(transition: GameFlow.Transition, role: str, func: object) -> None:
    """Names the "condition" or the "guard", unless the program has given a label of its own."""
    name = callbacks.find_name(func)
    if name is None and transition.get_label() is None:
        return

    names = records.ensure(transition).names
    if not names and transition.get_trigger().value_nick in ("timeout", "when"):
        for signal in ("notify::duration", "notify::repeats"):
            GObject.Object.connect(transition, signal, _relabel)
    names[role] = name
    _relabel(transition)
