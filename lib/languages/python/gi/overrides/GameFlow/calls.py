"""Lets a call into the library raise what went wrong during it, which C cannot pass up."""

# mypy: disable-error-code="import, attr-defined"

from __future__ import annotations

import atexit
import functools
import sys
import threading
import traceback
from contextlib import contextmanager
from types import FrameType
from typing import Any, Callable, Iterator, NoReturn

from gi.repository import GameFlow, GLib

Func = Callable[..., Any]

# The typelib's own functions, before check_methods() gets to them.
_defer, _stop = GameFlow.State.defer, GameFlow.State.stop

_pending: dict[FrameType, BaseException] = {}
_gate = threading.RLock()
_is_gate_shut = False


def checked(func: Func, is_loop: bool = False) -> Func:
    """Wraps a C function. With `is_loop` it runs a main loop, which serves other trees too."""
    def call(*args: Any, **keywords: Any) -> Any:
        if _is_gate_shut:
            with _gate:
                pass
        try:
            return func(*args, **keywords)
        finally:
            if _pending and sys._getframe() in _pending:
                raise _pending.pop(sys._getframe())

    if is_loop:
        call.__code__ = _LOOP
    return call


_CALL = checked(id).__code__
_LOOP = _CALL.replace(co_name="run_loop")


def check_methods(cls: type) -> None:
    """Checks the typelib's methods in place, but for plain getters, in which nothing goes wrong."""
    for info in cls.__info__.get_methods():
        name = info.__name__
        if info.is_constructor():
            setattr(cls, name, classmethod(functools.wraps(info)(checked(info))))
        elif info.is_method() and (info.get_arguments() or not name.startswith("get_")):
            setattr(cls, name, functools.wraps(info)(checked(info, is_loop=name == "play")))


def _find_call() -> FrameType | None:
    """Finds the call in which C is at work. There is none if the program's own code came after."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        if frame.f_code is _CALL or frame.f_code is _LOOP:
            return frame
        frame = frame.f_back
    return None


def is_fatal(exception: BaseException) -> bool:
    return isinstance(exception, (KeyboardInterrupt, SystemExit))


def _stop_if_running(root: GameFlow.State | None) -> None:
    if isinstance(root, GameFlow.State) and GameFlow.State.get_active(root):
        _stop(root)


def _report(exception: BaseException, root: GameFlow.State | None) -> None:
    def pass_to_pygobject(*args: object) -> NoReturn:
        raise exception

    if not is_fatal(exception):
        sys.excepthook(type(exception), exception, exception.__traceback__)
    elif root is None:
        pass_to_pygobject()
    else:
        # A SystemExit ends the program there, so the exit hooks must have their turn first.
        _defer(root, pass_to_pygobject)


def throw(subject: object, exception: BaseException) -> None:
    """Has the call that is under way raise the exception, or else reports it as uncaught."""
    root = GameFlow.State.get_root(subject) if isinstance(subject, GameFlow.State) else None
    frame = _find_call()
    playing = frame.f_locals["args"][0] if frame and frame.f_code is _LOOP else None
    if playing is not None and not is_fatal(exception):
        if not isinstance(playing, GameFlow.State) or root not in (None, playing):
            frame = playing = None

    unraised: BaseException | None = exception
    if frame and frame not in _pending:
        _pending[frame], unraised = exception, None
    elif frame and is_fatal(exception):
        # The end of the program goes before any other, and once is enough.
        first, _pending[frame] = _pending[frame], exception
        unraised = None if is_fatal(first) else first

    if is_fatal(exception):
        _stop_if_running(root)
    _stop_if_running(playing)
    if unraised is not None:
        _report(unraised, root)


def is_raising() -> bool:
    return _find_call() in _pending


def throw_first(subject: object, exception: BaseException) -> None:
    """For what most likely follows from the first exception, if the call has one to raise."""
    if is_fatal(exception) or not is_raising():
        throw(subject, exception)


def end_search(reason: str) -> bool:
    """Has an explorer's call raise, if one is under way. No `on_error` could take that."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        args = frame.f_locals["args"] if frame.f_code is _CALL else ()
        if args and isinstance(args[0], GameFlow.Explorer):
            _pending.setdefault(frame, RuntimeError(reason))
            return True
    return False


@contextmanager
def alone() -> Iterator[bool]:
    """Holds up other threads' calls, and tells whether none is in the middle of one already."""
    global _is_gate_shut
    with _gate:
        _is_gate_shut = True
        try:
            yield not any(frame.f_code is _CALL
                          for thread in sys._current_frames().keys() - {threading.get_ident()}
                          for frame, _ in traceback.walk_stack(sys._current_frames().get(thread)))
        finally:
            _is_gate_shut = False


def _take_mistake(domain: str, level: GLib.LogLevelFlags, message: str) -> None:
    throw_first(None, RuntimeError(message))


def raise_mistakes() -> None:
    handler = GLib.log_set_handler("GameFlow", GLib.LogLevelFlags.LEVEL_CRITICAL, _take_mistake)
    atexit.register(GLib.log_remove_handler, "GameFlow", handler)
