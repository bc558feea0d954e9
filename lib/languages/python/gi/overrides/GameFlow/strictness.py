"""Makes a test fail for what would otherwise only be printed."""

# mypy: disable-error-code=import

from __future__ import annotations

import sys
import traceback
import weakref
from types import TracebackType

from gi.repository import GLib

from .errors import Failure

_blocks: list[strict] = []


class strict:
    """Raises, as its block ends, the first exception from any callback inside it.

    A GameFlow critical counts as a RuntimeError. An exception from do_work counts if no transition
    and no supervisor takes it.
    """

    def __enter__(self) -> None:
        self._first: BaseException | None = None
        self._from_work: list[weakref.ref[Failure]] = []

        # PyGObject hands a callback's exception to the hook, and carries on.
        self._excepthook, sys.excepthook = sys.excepthook, self._take_exception
        levels = GLib.LogLevelFlags.LEVEL_CRITICAL | GLib.LogLevelFlags.LEVEL_WARNING
        self._handler = GLib.log_set_handler("GameFlow", levels, self._take_message)
        _blocks.append(self)

    def __exit__(self, kind: object, raised: BaseException | None, trace: object) -> None:
        _blocks.remove(self)
        GLib.log_remove_handler("GameFlow", self._handler)
        sys.excepthook = self._excepthook

        # What the block raised, such as a failed assertion, most likely follows from the first.
        if self._first is not None and not isinstance(raised, KeyboardInterrupt):
            raise self._first

    def _keep(self, exception: BaseException) -> None:
        if self._first is None:
            self._first = exception

    # It is printed too, since the block may now wait for something that will never happen.
    def _take_exception(self, kind: type[BaseException], exception: BaseException,
                        trace: TracebackType | None) -> None:
        traceback.print_exception(kind, exception, trace)
        self._keep(exception)

    def _take_message(self, domain: str, level: GLib.LogLevelFlags, message: str) -> None:
        GLib.log_default_handler(domain, level, message, None)

        if level & GLib.LogLevelFlags.LEVEL_CRITICAL:
            trace = None
            if caller := sys._getframe().f_back:
                trace = TracebackType(None, caller, caller.f_lasti, caller.f_lineno)
            self._keep(RuntimeError(message).with_traceback(trace))
            return

        # The library's one warning is for an error that nothing took, and quotes it.
        for failure in (ref() for ref in reversed(self._from_work)):
            if failure and f": failed: {failure.error.message}" in message:
                self._keep(failure.exception)


def watch(failure: Failure) -> None:
    """Takes what do_work raised, which is a fault only if the tree then warns of it."""
    for block in _blocks:
        block._from_work.append(weakref.ref(failure))
