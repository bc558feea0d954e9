"""Turns Python's own values into GLib's, and back."""

# mypy: disable-error-code=import, allow-subclassing-any

from __future__ import annotations

import numbers
from array import array
from contextlib import suppress
from typing import Any, Callable

from gi.repository import GLib, GObject

from . import records


def _check_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"the keys of a payload must be strings, and {text!r} is not")
    if "\0" in text:
        raise ValueError(f"a payload's strings cannot hold NUL, as {text!r} does. Use bytes")
    return text


def pack(value: object) -> GLib.Variant:
    if isinstance(value, GLib.Variant):
        return value
    if isinstance(value, bool):
        return GLib.Variant.new_boolean(value)
    if isinstance(value, int):
        return GLib.Variant.new_int64(value)
    if isinstance(value, float):
        return GLib.Variant.new_double(value)
    if isinstance(value, str):
        return GLib.Variant.new_string(_check_text(value))
    if isinstance(value, (bytes, bytearray)):
        return GLib.Variant("ay", bytes(value))
    if isinstance(value, tuple):
        return GLib.Variant.new_tuple(*map(pack, value))
    if isinstance(value, list):
        return GLib.Variant("av", [pack(item) for item in value])
    if isinstance(value, dict):
        # The dictionary may be a state's vars().
        return GLib.Variant("a{sv}", {_check_text(key): pack(item) for key, item in value.items()
                                      if key != records.KEY})
    if value is None:
        return GLib.Variant("mv", None)

    raise TypeError(
        f"a payload cannot hold a value of type {type(value).__name__}. Use a bool, int, float, "
        "str, bytes or GLib.Variant, or a tuple, list or dict of them"
    )


def pack_payload(value: object) -> GLib.Variant | None:
    return None if value is None else pack(value)


def _unpack(variant: GLib.Variant, other: Callable[[GLib.Variant], Any]) -> Any:
    """Undoes pack, as Variant.unpack would not for bytes. `other` takes what pack never makes."""
    kind = variant.get_type_string()
    if kind in ("b", "x", "d", "s"):
        return variant.unpack()
    if kind == "ay":
        return variant.get_data_as_bytes().get_data()
    if kind == "mv" and variant.n_children() == 0:
        return None
    if not variant.is_container():
        return other(variant)

    children = map(variant.get_child_value, range(variant.n_children()))
    if kind.startswith("("):
        return tuple(_unpack(child, other) for child in children)
    if kind == "av":
        return [_unpack(child.get_variant(), other) for child in children]
    if kind == "a{sv}":
        entries = ((entry.get_child_value(0), entry.get_child_value(1)) for entry in children)
        return {key.get_string(): _unpack(item.get_variant(), other) for key, item in entries}
    return other(variant)


def unpack_payload(data: GLib.Variant | None) -> Any:
    return None if data is None else _unpack(data, GLib.Variant.unpack)


class Payload(GLib.Variant):
    """A variant that also equals its plain value."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, GLib.Variant):
            return bool(self.equal(other))
        return bool(unpack_payload(self) == other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        try:
            return hash(unpack_payload(self))
        except TypeError:
            return int(super().__hash__())


def as_payload(data: GLib.Variant) -> GLib.Variant:
    """The wrapper must be one that PyGObject has just made."""
    data.__class__ = Payload
    return data


def pack_saved(value: object) -> GLib.Variant | None:
    """Boxes a plain value, by which unpack_saved tells it from a variant of the state's own."""
    if value is None or isinstance(value, GLib.Variant):
        return value
    return GLib.Variant.new_variant(pack(value))


def unpack_saved(data: GLib.Variant | None) -> object:
    if data is None or data.get_type_string() != "v":
        return data
    return _unpack(data.get_variant(), lambda variant: variant)


def pack_bytes(data: Any) -> GLib.Bytes:
    return data if isinstance(data, GLib.Bytes) else GLib.Bytes.new(memoryview(data).tobytes())


def pack_agent_bytes(agents: Any) -> GLib.Bytes:
    """Numbers of another size, such as NumPy's default, would be read as other agents."""
    if not isinstance(agents, GLib.Bytes) and memoryview(agents).format not in ("B", "I"):
        raise TypeError("send_bytes takes bytes or uint32. Give other numbers to send_many")
    return pack_bytes(agents)


def pack_agents(agents: Any) -> GLib.Bytes:
    """Copies a buffer of guint whole, and converts any other numbers one by one."""
    if isinstance(agents, (GLib.Bytes, bytes, bytearray)):
        raise TypeError("each byte would count as an agent. Give packed numbers to send_bytes")

    try:
        view = memoryview(agents)
    except TypeError:
        return pack_bytes(array("I", agents))

    if view.format == "?" or view.ndim != 1:
        raise TypeError("agents must be one row of numbers. For a mask, use numpy.flatnonzero")
    return pack_bytes(view if view.format == "I" else array("I", view.tolist()))


def pack_delays(delays: Any) -> GLib.Bytes:
    if isinstance(delays, numbers.Real):
        delays = [delays]
    with suppress(TypeError):
        if (view := memoryview(delays)).format == "d" and view.ndim == 1:
            return pack_bytes(view)
    return pack_bytes(array("d", iter(delays)))


def pack_property(target: GObject.Object, name: str, value: object) -> object:
    """Gives a type to the values for which PyGObject would guess a wrong one."""
    pspec = target.find_property(name)
    if pspec and pspec.value_type == GObject.TYPE_PYOBJECT:
        return GObject.Value(GObject.TYPE_PYOBJECT, value)
    if pspec and pspec.value_type == GObject.TYPE_STRV and isinstance(value, (list, tuple)):
        return GObject.Value(GObject.TYPE_STRV, list(value))
    if type(value) is int and not GLib.MININT <= value <= GLib.MAXINT:
        return GObject.Value(GObject.TYPE_INT64 if value < 0 else GObject.TYPE_UINT64, value)
    return value
