"""What every class of the library gets."""

# mypy: disable-error-code="import, attr-defined"

from __future__ import annotations

from typing import Any

from gi.repository import GameFlow, GObject

from . import callbacks, calls, properties
from .calls import Func

_prepared: set[type] = set()


def _taking_handler(connect: Func) -> Func:
    def override(self: GObject.Object, signal: str, handler: Func, *user_data: Any) -> Any:
        # A transition's attributes are held from C, and its machine's can be collected.
        machine = self.get_machine() if isinstance(self, GameFlow.Transition) else None
        holder = self if machine is None else machine
        return connect(self, signal, callbacks.take_handler(holder, signal, handler, *user_data))

    return override


def _override_gobject(cls: type) -> None:
    def __init__(self: GObject.Object, *args: Any, **keywords: Any) -> None:
        calls.checked(super(cls, self).__init__)(*args, **keywords)  # type: ignore[arg-type]

    setattr(cls, "__init__", __init__)
    cls.props = properties.Props()
    for name in ("emit", "set_property", "set_properties"):
        setattr(cls, name, calls.checked(getattr(GObject.Object, name)))
    for name in ("connect", "connect_after"):
        setattr(cls, name, _taking_handler(getattr(GObject.Object, name)))


def prepare(cls: Any) -> Any:
    """Changes the typelib's class in place, so that an override builds on the changed methods."""
    if cls not in _prepared and cls.__module__ == "gi.repository.GameFlow":
        _prepared.add(cls)
        calls.check_methods(cls)
        properties.expose(cls)
        if cls.__bases__[0] is GObject.Object:
            _override_gobject(cls)
    return cls
