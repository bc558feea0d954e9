"""Keeps the overrides' own data on a wrapper, where Python's collector can see it."""

# mypy: disable-error-code=import

from __future__ import annotations

from typing import Callable, TypeVar

from gi.repository import GObject

T = TypeVar("T")


def ensure(wrapper: GObject.Object, name: str, make: Callable[[], T]) -> T:
    """Passes over a subclass's __getattr__ and __setattr__, which may do anything."""
    key = f"_gameflow_{name}"
    if key not in vars(wrapper):
        # Setting an attribute also makes PyGObject keep the wrapper as long as the object lives.
        GObject.Object.__setattr__(wrapper, key, make())
    value: T = vars(wrapper)[key]
    return value
