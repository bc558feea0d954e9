"""Carries an exception through the tree, which knows only GErrors."""

# mypy: disable-error-code=import

from __future__ import annotations

import itertools
import traceback
import weakref
from collections import deque
from dataclasses import dataclass

from gi.repository import GameFlow, GLib

from . import attached

_DOMAIN = "python-exception"
_KEPT_BY_ROOT = 64


@dataclass
class Failure:
    """While anything holds this, the error leads back to its exception."""

    error: GLib.Error
    exception: BaseException


_codes = itertools.count()
_failures: weakref.WeakValueDictionary[object, Failure] = weakref.WeakValueDictionary()


def _key(error: GLib.Error) -> object:
    return error.domain, error.code, error.message


def record(state: GameFlow.State, exception: BaseException) -> Failure:
    if not isinstance(exception, BaseException):
        raise TypeError(f"a state fails with an exception, and {exception!r} is not one")

    if isinstance(exception, GLib.Error):
        error = exception
    else:
        text = "".join(traceback.format_exception_only(type(exception), exception)).strip()
        message = text.replace("\0", r"\0").encode(errors="backslashreplace").decode()
        error = GLib.Error(message, _DOMAIN, next(_codes) % GLib.MAXINT)

    failure = _failures[_key(error)] = Failure(error, exception)

    # A traceback may lead to the root. On any other state it would be a cycle through the tree.
    root = GameFlow.State.get_root(state)
    kept: deque[Failure] = attached.ensure(root, "failures", lambda: deque(maxlen=_KEPT_BY_ROOT))
    kept.append(failure)
    return failure


def find(error: GLib.Error | None) -> Failure | None:
    return None if error is None else _failures.get(_key(error))
