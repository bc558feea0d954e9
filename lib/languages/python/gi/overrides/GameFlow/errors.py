"""Carries an exception through the tree, which knows only GErrors."""

# mypy: disable-error-code=import

from __future__ import annotations

import asyncio
import errno
import traceback
from dataclasses import dataclass

from gi.repository import GameFlow, Gio, GLib, GObject

from . import calls, records

# The typelib's own function, which raises nothing.
_fail = GameFlow.State.fail


@dataclass
class Failure:
    error: GLib.Error
    exception: BaseException
    # Whether it was raised, as against given to fail().
    was_raised: bool

    def matches(self, error: GLib.Error) -> bool:
        return all(getattr(self.error, part) == getattr(error, part)
                   for part in ("message", "code", "domain"))


def _to_message(text: str) -> str:
    return text.replace("\0", r"\0").encode(errors="backslashreplace").decode()


def to_error(exception: BaseException) -> GLib.Error:
    if isinstance(exception, GLib.Error):
        return GLib.Error(_to_message(str(exception.message)), exception.domain, exception.code)

    lines = traceback.format_exception_only(type(exception), exception)
    message = _to_message("".join(lines).strip())
    if calls.is_fatal(exception):
        return GLib.Error.new_literal(GameFlow.flow_error_quark(), message,
                                      GameFlow.FlowError.ABORTED)

    code = Gio.IOErrorEnum.FAILED
    if isinstance(exception, (TimeoutError, asyncio.TimeoutError)):
        code = Gio.IOErrorEnum.TIMED_OUT
    elif isinstance(exception, asyncio.CancelledError):
        code = Gio.IOErrorEnum.CANCELLED
    elif isinstance(exception, OSError) and exception.errno in errno.errorcode:
        code = Gio.io_error_from_errno(exception.errno)
    return GLib.Error.new_literal(Gio.io_error_quark(), message, code)


def _find_root(state: GameFlow.State) -> GameFlow.State:
    return GameFlow.State.get_root(GameFlow.State.get_crowd(state) or state)


def record(state: GameFlow.State, exception: BaseException, was_raised: bool = True) -> GLib.Error:
    """Gives the error that stands for the exception in the state's tree."""
    if not isinstance(exception, BaseException):
        raise TypeError(f"a state fails with an exception, and {exception!r} is not one")

    failure = Failure(to_error(exception), exception, was_raised)
    # Any number of others may fail before one of these is asked for its outcome.
    holder = state
    while holder is not None:
        records.ensure(holder).failure = failure
        holder = GameFlow.State.get_parent(holder)

    root = _find_root(state)
    failures = records.ensure(root).failures
    if not failures:
        GObject.Object.connect(root, "uncaught", _take_uncaught)
    failures.append(failure)
    return failure.error


def find(state: GameFlow.State, error: GLib.Error) -> Failure | None:
    own, of_root = records.peek(state), records.peek(_find_root(state))
    failures = [own and own.failure, *reversed(of_root.failures if of_root else ())]
    return next((each for each in failures if each and each.matches(error)), None)


def to_exception(state: GameFlow.State, error: GLib.Error) -> BaseException:
    failure = find(state, error)
    exception: BaseException = failure.exception if failure else error
    return exception


def find_quoted(root: GameFlow.State, message: str) -> BaseException | None:
    """Finds the exception of which a message of the library's tells."""
    failures: list[Failure] = list(records.ensure(root).failures)
    return next((each.exception for each in reversed(failures) if each.error.message in message),
                None)


def _take_uncaught(root: GameFlow.State, error: GLib.Error) -> bool:
    failures = reversed(records.ensure(root).failures)
    failure = next((each for each in failures if each.matches(error)), None)
    if failure is None or not failure.was_raised:
        return False
    if not calls.is_fatal(failure.exception):
        calls.throw(root, failure.exception)
    return True


def fail(state: GameFlow.State, exception: BaseException) -> None:
    """Raises in the tree what a callback of the state has raised in Python."""
    _fail(state, record(state, exception))
    # Neither a transition nor a supervisor may keep this from the program.
    if calls.is_fatal(exception):
        calls.throw(_find_root(state), exception)
