"""The one wrapper round every function that a program gives to the library."""

# mypy: disable-error-code=import

from __future__ import annotations

import functools
import inspect
import numbers
import sys
import traceback
import weakref
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Callable

from gi.repository import GameFlow, GLib, GObject

from . import calls, errors, records, values
from .calls import Func

_ASYNC = ("{} is async, but must do its job at once. Await in an AsyncState's do_work, and let "
          "a transition follow it")


def _as_state(result: object) -> object:
    if not isinstance(result, GameFlow.State):
        raise TypeError(f"it must return a state or None, not {result!r}")
    return result


def _as_seconds(result: object) -> float:
    if not isinstance(result, numbers.Real):
        raise TypeError(f"it must return a number of seconds, not {result!r}")
    return float(result)


def _with_user_data(func: Func, user_data: tuple[Any, ...]) -> Func:
    return lambda *args: func(*args, *user_data)


def _with_payload(func: Func) -> Func:
    def handle_event(state: GameFlow.State, event: str, data: GLib.Variant | None) -> Any:
        return func(state, event, data if data is None else values.as_payload(data))
    return handle_event


def _with_saved_data(func: Func) -> Func:
    return lambda *args: func(*args[:-1], values.unpack_saved(args[-1]))


def _fail_and_drop_task(state: GameFlow.State, exception: BaseException) -> None:
    """The traceback's frames hold the task, and later work would wait for it."""
    traceback.clear_frames(exception.__traceback__)
    errors.fail(state, exception)


def _return_error(state: GameFlow.State, exception: BaseException) -> None:
    if calls.is_fatal(exception):
        errors.fail(state, exception)
    raise errors.record(state, exception)


@dataclass(frozen=True)
class Kind:
    # Makes what C expects of a result. PyGObject may crash on anything else.
    convert: Callable[[Any], object] = lambda result: None
    # The types of result that need no converting.
    ready: frozenset[type] = frozenset({type(None)})
    # What C gets after an exception.
    fallback: object = None
    # Makes the arguments what Python expects.
    adapt: Callable[[Func], Func] = lambda func: func
    # Takes the first argument and an exception.
    blame: Callable[[Any, BaseException], None] = errors.fail


_ANSWERS: frozenset[type] = frozenset({bool, type(None)})

ACTION = Kind()
GUARD = Kind(bool, _ANSWERS)
EVENT = Kind(bool, _ANSWERS, adapt=_with_payload)
NEXT_STATE = Kind(_as_state)
TIME = Kind(_as_seconds, frozenset({float}), fallback=0.0)
SAVE_DATA = Kind(values.pack_saved)
RESTORE_DATA = Kind(adapt=_with_saved_data)
START_TASK = Kind(blame=_fail_and_drop_task)
WORK_FINISH = Kind(bool, _ANSWERS, blame=_return_error)

# These belong to no activation, so there is nothing to fail.
OTHER = Kind(lambda result: result, blame=calls.throw)
RECREATE = Kind(_as_state, adapt=_with_saved_data, blame=calls.throw)


def _convert(result: object, kind: Kind, name: str) -> object:
    # A lambda may hide a coroutine, which would never run, and would count as true.
    if inspect.iscoroutine(result):
        result.close()
        raise TypeError(_ASYNC.format(f"{result.__qualname__}, from {name},"))
    try:
        return kind.convert(result)
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None


def _catch(func: Func, kind: Kind, name: str) -> Func:
    ready = kind.ready

    def callback(*args: Any) -> Any:
        try:
            result = func(*args)
            return result if type(result) in ready else _convert(result, kind, name)
        except BaseException as exception:
            args = args[:1] or (None,)
            if not _is_collected(func):
                kind.blame(args[0], exception)
            return kind.fallback

    return callback


def _is_collected(func: Func) -> bool:
    """The collector takes a tree's functions first, and then the tree may still be stopping."""
    try:
        func.__call__  # type: ignore[operator]
    except ReferenceError:
        return True
    return False


def catch_interrupts() -> None:
    """A Ctrl-C that comes while C is at work strikes as the next callback begins, before its try.

    PyGObject then gives it to sys.excepthook.
    """
    previous, code = sys.excepthook, _catch(id, ACTION, "").__code__

    def excepthook(cls: type[BaseException], exception: BaseException,
                   trace: TracebackType | None) -> None:
        if trace and trace.tb_frame.f_code is code and not trace.tb_next:
            names = trace.tb_frame.f_locals
            blame, subject = names["kind"].blame, next(iter(names["args"]), None)
            # Only inside the callback can an error be handed to PyGObject.
            (errors.fail if blame is _return_error else blame)(subject, exception)
        else:
            previous(cls, exception, trace)

    sys.excepthook = excepthook


def check(func: object, name: str) -> None:
    if not callable(func):
        raise TypeError(f"{name} must be callable, and {func!r} is not")
    for each in (func, type(func).__call__):
        if inspect.iscoroutinefunction(each) or inspect.isasyncgenfunction(each):
            raise TypeError(_ASYNC.format(name))
        if inspect.isgeneratorfunction(each):
            raise TypeError(f"{name} is a generator, so its body would never run")


def wrap(func: Func, kind: Kind, name: str, user_data: tuple[Any, ...] = (),
         holder: GObject.Object | None = None) -> Func:
    """Gives the function for C to call.

    The collector cannot see what C holds. So with a `holder`, that object's attributes keep the
    program's function, and C gets only a weak reference to it.
    """
    check(func, name)
    kept = kind.adapt(_with_user_data(func, user_data) if user_data else func)
    if holder is None:
        return _catch(kept, kind, name)

    if not inspect.isfunction(kept) and not inspect.ismethod(kept):
        kept = functools.partial(kept)
    callback = _catch(weakref.proxy(kept), kind, name)
    records.ensure(holder).funcs[callback] = func, kept
    return callback


def find_name(func: object) -> str | None:
    while isinstance(func, functools.partial):
        func = func.func
    name = getattr(func, "__name__", None)
    return name if isinstance(name, str) and name.isidentifier() else None


def take(verb: str, kind: Kind, holder: GObject.Object | None, func: Func | None = None,
         *more: Any, **keywords: Any) -> Func | None:
    """Wraps the function given to a method. Its user_data is further arguments, or a keyword."""
    if not more and "user_data" in keywords:
        more = (keywords.pop("user_data"),)
    if keywords:
        raise TypeError(f"{verb}() got an unexpected keyword argument {next(iter(keywords))!r}")
    if func is None:
        return None
    name = " ".join(filter(None, ["the function", find_name(func), "given to", verb]))
    return wrap(func, kind, name, more, holder)


def taking(method: Func, kind: Kind = ACTION) -> Func:
    """Overrides a method whose one argument is a function."""
    @functools.wraps(method)
    def override(self: GObject.Object, *args: Any, **keywords: Any) -> None:
        method(self, take(method.__name__, kind, self, *args, **keywords))

    return override


def taking_named(method: Func, kind: Kind, adapt: Callable[[Func], Func] | None = None) -> Func:
    """Overrides a method whose arguments are a name and a function."""
    @functools.wraps(method)
    def override(self: GObject.Object, name: str, func: Func, *more: Any, **keywords: Any) -> None:
        func = adapt(func) if adapt else func
        method(self, name, take(method.__name__, kind, self, func, *more, **keywords))

    return override


class _Handler(functools.partial):  # type: ignore[type-arg]
    """Equals the program's handler, which disconnect_by_func() and its like look for."""

    record: weakref.ref[records.Record]

    def __eq__(self, other: object) -> bool:
        record = self.record()
        return record is not None and record.funcs[self.func][0] == other


def take_handler(holder: GObject.Object, signal: str, func: Func, *user_data: Any) -> Func:
    is_callback = signal in ("entered", "exited", "completed")
    name = " ".join(filter(None, ["the handler", find_name(func), f'of "{signal}"']))
    handler = _Handler(wrap(func, ACTION if is_callback else OTHER, name, user_data, holder))
    handler.record = weakref.ref(records.ensure(holder))
    return handler
