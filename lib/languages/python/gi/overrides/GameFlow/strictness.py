"""Makes a test fail for what would otherwise only be printed."""

from __future__ import annotations

import sys
import traceback
from types import TracebackType

from . import callbacks


class strict:
    """Raises, as its block ends, the first exception inside it that had no caller to go to.

    Those come from GLib's own callbacks, and from trees that a main loop runs.
    """

    def __enter__(self) -> None:
        self._first: BaseException | None = None
        self._excepthook, sys.excepthook = sys.excepthook, self._take
        callbacks.catch_interrupts()

    def __exit__(self, kind: object, raised: BaseException | None, trace: object) -> None:
        sys.excepthook = self._excepthook

        # What the block raised, such as a failed assertion, most likely follows from the first.
        if self._first is not None and not isinstance(raised, KeyboardInterrupt):
            raise self._first

    def _take(self, kind: type[BaseException], exception: BaseException,
              trace: TracebackType | None) -> None:
        if self._first is None:
            self._first = exception
        # It is printed too, since the block may now wait for something that will never happen.
        traceback.print_exception(kind, exception, trace)
