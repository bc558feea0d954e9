"""Makes properties attributes, and lets every way of setting one raise what it causes."""

# mypy: disable-error-code="import, attr-defined"

from __future__ import annotations

import numbers
from typing import Any, Iterator

from gi.repository import GObject

from . import calls

# Programs have these for attributes of their own.
_LEFT_TO_PROGRAMS = ("name", "context")


def _check_type(spec: GObject.ParamSpec, owner: object, value: object) -> None:
    """PyGObject would take any value as a boolean, and a boolean as a number."""
    kind, is_bool = spec.value_type, type(value).__name__ in ("bool", "bool_")
    if kind == GObject.TYPE_BOOLEAN:
        wanted, fits = "a bool", is_bool
    elif kind == GObject.TYPE_STRING:
        wanted, fits = "a str or None", value is None or isinstance(value, str)
    elif kind == GObject.TYPE_DOUBLE:
        wanted, fits = "a number", isinstance(value, numbers.Real) and not is_bool
    elif kind == GObject.TYPE_UINT:
        wanted, fits = "an int", isinstance(value, numbers.Integral) and not is_bool
    elif kind.is_a(GObject.TYPE_ENUM):
        wanted, fits = f"a {kind.name[len('Game'):]}", getattr(value, "__gtype__", None) == kind
    else:
        return

    if not fits:
        raise TypeError(f"{type(owner).__name__}.{spec.name.replace('-', '_')} is a property of "
                        f"GameFlow's, and takes {wanted}, not {value!r}")


def _make_attribute(cls: type, spec: GObject.ParamSpec, name: str) -> property:
    setter = getattr(cls, f"set_{name}")

    def set_value(self: object, value: object) -> None:
        _check_type(spec, self, value)
        setter(self, value)

    return property(getattr(cls, f"get_{name}"), set_value, doc=f"The property {spec.name}.")


def expose(cls: type) -> None:
    flags = GObject.ParamFlags
    for spec in cls.list_properties():
        name = spec.name.replace("-", "_")
        is_settable = spec.flags & flags.WRITABLE and not spec.flags & flags.CONSTRUCT_ONLY
        if is_settable and spec.owner_type == cls.__gtype__ and name not in _LEFT_TO_PROGRAMS:
            setattr(cls, name, _make_attribute(cls, spec, name))


_set_checked = calls.checked(setattr)


class Props:
    """Stands for PyGObject's `props`."""

    def __init__(self, props: Any = None) -> None:
        vars(self)["_props"] = props

    def __get__(self, instance: object, owner: type) -> Any:
        props = _PROPS.__get__(instance, owner)
        return props if instance is None else Props(props)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._props, name)

    def __setattr__(self, name: str, value: object) -> None:
        _set_checked(self._props, name, value)

    def __iter__(self) -> Iterator[GObject.ParamSpec]:
        return iter(self._props)

    def __len__(self) -> int:
        return len(self._props)

    def __dir__(self) -> list[str]:
        return dir(self._props)


_PROPS = next(vars(base)["props"] for base in GObject.Object.__mro__ if "props" in vars(base))
