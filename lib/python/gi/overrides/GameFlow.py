"""PyGObject overrides for GameFlow. They only add: code for the bare typelib works unchanged."""

# mypy: disable-error-code="import, attr-defined", allow-subclassing-any

from __future__ import annotations

from contextlib import ExitStack
from typing import Any, Callable, Iterator

from gi import _ossighelper
from gi.overrides import override
from gi.repository import GameFlow, GLib

__all__ = ["Engine", "Problem", "State", "Transition"]


def _check_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"the keys of a payload must be strings, and {text!r} is not")
    if "\0" in text:
        raise ValueError(f"a payload's strings cannot hold NUL, as {text!r} does. Use bytes")
    return text


def _pack(value: object) -> GLib.Variant:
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
        return GLib.Variant.new_tuple(*map(_pack, value))
    if isinstance(value, list):
        return GLib.Variant("av", [_pack(item) for item in value])
    if isinstance(value, dict):
        return GLib.Variant("a{sv}", {_check_text(key): _pack(item) for key, item in value.items()})
    if value is None:
        return GLib.Variant("mv", None)

    raise TypeError(
        f"a payload cannot hold a value of type {type(value).__name__}. Use a bool, int, float, "
        "str, bytes or GLib.Variant, or a tuple, list or dict of them"
    )


# The typelib's own class. Calls through it pass over a subclass's methods of the same name.
_State = GameFlow.State

# Looked up once, and called without super(): a game sends events by the thousand.
_send: Callable[[Any, str, Any], bool] = _State.send


class State(GameFlow.State):
    def send(self, event: str, data: object = None) -> bool:
        """Offers an event, whose payload may be a plain value. Tells whether it was taken."""
        return _send(self, event, None if data is None else _pack(data))

    def send_later(self, delay: float, event: str, data: object = None) -> int:
        """Sends an event after `delay` seconds of this state's clock. Returns an id to cancel."""
        return int(super().send_later(delay, event, None if data is None else _pack(data)))

    # There is no __len__, which would make a state without children false.
    def __iter__(self) -> Iterator[Any]:
        """Iterates over the children that the state has now, so the loop may add and remove."""
        # A subclass that mixes in a collection, such as Gio.ListModel, keeps its own items.
        mixed_in = getattr(super(), "__iter__", None)
        return iter(mixed_in() if mixed_in else list(_State.observe_children(self)))

    def __repr__(self) -> str:
        # PyGObject refuses every call before __init__, and asks for this to word its complaint.
        try:
            self.__grefcount__
        except TypeError:
            return f"<{type(self).__name__}, not initialized>"

        words = [type(self).__name__, _State.dup_path(self)]
        if _State.get_suspended(self):
            words.append("suspended")
        else:
            words.append("running" if _State.get_active(self) else "inactive")
        if _State.get_is_complete(self):
            words.append("complete")
        if not _State.get_enabled(self):
            words.append("disabled")
        return f"<{' '.join(words)}>"


override(State)


class Engine(GameFlow.Engine):
    def post(self, event: str, data: object = None) -> None:
        """Sends an event from any thread. Its payload may be a plain value."""
        super().post(event, None if data is None else _pack(data))

    def play(self) -> None:
        """Runs the engine until it stops. Ctrl-C stops it, and then raises KeyboardInterrupt.

        The tasks of an asyncio loop from gi.events run meanwhile, and its stop() stops the engine.
        """
        own_context = GLib.MainContext.get_thread_default()
        context = own_context or GLib.MainContext.default()

        with ExitStack() as stack:
            def attach(source: GLib.Source, func: Callable[[object], object]) -> None:
                source.set_priority(GLib.PRIORITY_HIGH)
                source.set_callback(func, None)
                source.attach(context)
                stack.callback(source.destroy)

            # Python runs a signal handler between any two lines, which is no place for exit hooks.
            def stop_soon() -> None:
                attach(GLib.idle_source_new(), lambda _: _State.stop(self))

            stack.enter_context(_ossighelper.register_sigint_fallback(stop_soon))

            # It runs none while C has control, so a signal must wake the loop. From 3.50 on,
            # PyGObject does that as part of running asyncio. It wakes only the global context.
            if hasattr(_ossighelper, "get_event_loop"):
                stack.enter_context(_ossighelper.get_event_loop(context).running(stop_soon))
            else:
                stack.enter_context(_ossighelper.wakeup_on_signal())
            if own_context:
                attach(GLib.timeout_source_new(100), lambda _: GLib.SOURCE_CONTINUE)

            super().play()


override(Engine)


class Transition(GameFlow.Transition):
    def __repr__(self) -> str:
        ends = [end.dup_path() for end in (self.get_source(), self.get_target()) if end]
        return f"<Transition {self.get_kind().value_nick} {' -> '.join(ends) or '(removed)'}>"


override(Transition)


class Problem(GameFlow.Problem):
    def __repr__(self) -> str:
        return f"<Problem {self.get_kind().value_nick}: {self.get_message()}>"


override(Problem)
