"""PyGObject overrides for GameFlow. Code for the bare typelib works unchanged.

Each class is overridden before its subclasses are looked up, so that they derive from the override.
"""

# mypy: disable-error-code="import, attr-defined", allow-subclassing-any

from __future__ import annotations

import functools
from typing import Any, Callable, Iterable, Iterator

from gi.overrides import override
from gi.repository import GameFlow, GLib, GObject

from . import callbacks, coroutines, errors, hooks, interrupts, values
from .callbacks import Func, GuardLink, Link
from .strictness import strict
from .values import pack, pack_payload

__all__ = ["AsyncState", "CallbackState", "Crowd", "Engine", "Machine", "Problem", "State",
           "Transition", "strict"]

# The typelib's own class. Calls through it pass over a subclass's methods of the same name.
_State = GameFlow.State

# Looked up once, and called without super(): a game sends events by the thousand.
_send: Callable[[Any, str, Any], bool] = _State.send


def _taking_func(method: Func, wrap: Callable[[Func], Func] | None = None) -> Func:
    """Warns if a method's first argument is an async function, and passes it through `wrap`."""
    @functools.wraps(method)
    def wrapper(self: object, func: Func | None = None, *user_data: Any, **keywords: Any) -> None:
        callbacks.warn_if_async(func, f"the function given to {method.__name__}")
        method(self, wrap(func) if wrap and callable(func) else func,
               *callbacks.gather(user_data, keywords))

    return wrapper


def _taking_from(method: Func) -> Func:
    """help() shows the keyword `from_`, but PyGObject knows it only as `from`."""
    @functools.wraps(method)
    def wrapper(self: object, *args: Any, **keywords: Any) -> Any:
        if "from_" in keywords:
            args = (keywords.pop("from_"), *args)
        return method(self, *args, **keywords)

    return wrapper


class State(GameFlow.State):
    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if not cls.__module__.startswith("gi."):
            hooks.check(cls)
            hooks.connect(cls, "state", "save_data", hooks.wrap_save)
            hooks.connect(cls, "state", "restore_data", hooks.wrap_restore)

    def send(self, event: str, data: object = None) -> bool:
        """Offers an event, whose payload may be a plain value. Tells whether it was taken."""
        return _send(self, event, None if data is None else pack(data))

    def can_send(self, event: str, data: object = None) -> bool:
        """Tells whether a transition would take the event now."""
        return bool(super().can_send(event, pack_payload(data)))

    def send_later(self, delay: float, event: str, data: object = None) -> int:
        """Sends an event after `delay` seconds of this state's clock. Returns an id to cancel."""
        return int(super().send_later(delay, event, pack_payload(data)))

    def send_every(self, period: float, event: str, data: object = None) -> int:
        """Sends an event each `period` seconds of this state's clock. Returns an id to cancel."""
        return int(super().send_every(period, event, pack_payload(data)))

    def send_buffered(self, seconds: float, event: str, data: object = None) -> int:
        """Offers an event until it is taken, for `seconds` at most. Returns an id to cancel."""
        return int(super().send_buffered(seconds, event, pack_payload(data)))

    def add_setter(self, object: GObject.Object, property: str, value: Any = None) -> None:
        """Gives a property of an object this value while the state is running."""
        super().add_setter(object, property, values.pack_property(object, property, value))

    defer = _taking_func(_State.defer)

    def fail(self, error: BaseException) -> None:
        """Fails the state with any exception, which supervise() raises again."""
        super().fail(errors.record(self, error).error)

    def get_error(self) -> GLib.Error | None:
        """Gets the error that the state holds. Its __cause__ is the exception it stands for."""
        error = super().get_error()
        failure = errors.find(error)
        if failure and failure.exception is not failure.error:
            error.__cause__ = failure.exception
        return error

    async def supervise(self) -> bool:
        """Waits for the state to end. Returns True if it completed, and otherwise raises.

        Cancelling the wait cancels the state, and lets it clean up first.
        """
        return await coroutines.supervise(self)

    def save(self) -> GLib.Bytes:
        """Takes all that restore() needs. Raises whatever a do_save_data raises."""
        with hooks.saving():
            return super().save()

    def restore(self, saved: GLib.Bytes | bytes, func: Func | None = None, *user_data: Any,
                **keywords: Any) -> bool:
        """Goes on from a save, or raises GLib.Error. `func` builds the missing children."""
        recreate = hooks.wrap_recreate(func, callbacks.gather(user_data, keywords))
        return bool(super().restore(values.pack_bytes(saved), recreate))

    def get_agents(self) -> memoryview:
        """Gets the agents that a chart's callback is called for. numpy.asarray takes the view."""
        packed = super().dup_agents_bytes()
        return memoryview(b"" if packed is None else packed.get_data() or b"").cast("I")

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

_CallbackState = GameFlow.CallbackState


class CallbackState(GameFlow.CallbackState):
    set_enter_func = _taking_func(_CallbackState.set_enter_func)
    set_run_func = _taking_func(_CallbackState.set_run_func)
    set_exit_func = _taking_func(_CallbackState.set_exit_func)
    set_completed_func = _taking_func(_CallbackState.set_completed_func)
    set_suspend_func = _taking_func(_CallbackState.set_suspend_func)
    set_resume_func = _taking_func(_CallbackState.set_resume_func)
    set_event_func = _taking_func(_CallbackState.set_event_func)
    set_draw_func = _taking_func(_CallbackState.set_draw_func)
    set_draw_after_func = _taking_func(_CallbackState.set_draw_after_func)
    set_save_data_func = _taking_func(_CallbackState.set_save_data_func, hooks.wrap_save)
    set_restore_data_func = _taking_func(_CallbackState.set_restore_data_func, hooks.wrap_restore)


override(CallbackState)


class AsyncState(GameFlow.AsyncState):
    """A state that completes or fails with its work. Give a subclass `async def do_work(self)`."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        hooks.connect_work(cls)


override(AsyncState)


class Crowd(GameFlow.Crowd):
    def send(self, agent: int, event: str, data: object = None) -> bool:
        """Offers an event to one agent. Its payload may be a plain value."""
        return bool(super().send(agent, event, pack_payload(data)))

    def send_many(self, agents: Iterable[int], event: str, data: object = None) -> None:
        """Offers an event to each of these agents. A buffer of uint32 is the quickest."""
        super().send_bytes(values.pack_agents(agents), event, pack_payload(data))

    def send_bytes(self, agents: GLib.Bytes | bytes, event: str, data: object = None) -> None:
        """Offers an event to agents whose numbers are packed, at 4 bytes each."""
        super().send_bytes(values.pack_agent_bytes(agents), event, pack_payload(data))


override(Crowd)


class Machine(GameFlow.Machine):
    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        hooks.connect(cls, "machine", "next_state", hooks.wrap_next)

    on_event = _taking_from(GameFlow.Machine.on_event)
    on_timeout = _taking_from(GameFlow.Machine.on_timeout)
    on_complete = _taking_from(GameFlow.Machine.on_complete)
    on_error = _taking_from(GameFlow.Machine.on_error)
    declare = _taking_from(GameFlow.Machine.declare)

    def on_condition(self, from_: str | None, to: str | None, func: Func, *user_data: Any,
                     **keywords: Any) -> Transition | None:
        """Adds a transition that is taken in the first tick in which `func` returns true."""
        callbacks.check_guard(func)
        link = callbacks.link(GuardLink, self, func, callbacks.gather(user_data, keywords))
        transition: Transition | None = super().on_condition(from_, to, *link)
        if transition:
            callbacks.label(transition, "condition", func)
        return transition


override(Machine)


class Engine(GameFlow.Engine):
    def post(self, event: str, data: object = None) -> None:
        """Sends an event from any thread. Its payload may be a plain value."""
        super().post(event, pack_payload(data))

    def play(self) -> None:
        """Runs the engine until it stops. Ctrl-C stops it, and then raises KeyboardInterrupt.

        The tasks of an asyncio loop from gi.events run meanwhile, and its stop() stops the engine.
        """
        with coroutines.blocking(), interrupts.stopping(self):
            super().play()


override(Engine)


class Transition(GameFlow.Transition):
    def set_guard(self, func: Func | None = None, *user_data: Any, **keywords: Any) -> None:
        """Sets a function that can refuse the transition when its trigger comes."""
        callbacks.check_guard(func)
        user_data = callbacks.gather(user_data, keywords)
        machine = self.get_machine()
        super().set_guard(*callbacks.link(GuardLink, machine, func, user_data))
        # On a crowd's chart the call was refused.
        if machine is None or State.get_crowd(machine) is None:
            callbacks.label(self, "guard", func)

    def set_action(self, func: Func | None = None, *user_data: Any, **keywords: Any) -> None:
        """Sets a function that runs when the transition is taken, between exits and entries."""
        callbacks.warn_if_async(func, "the function given to set_action")
        user_data = callbacks.gather(user_data, keywords)
        super().set_action(*callbacks.link(Link, self.get_machine(), func, user_data))

    def __repr__(self) -> str:
        ends = [end.dup_path() for end in (self.get_source(), self.get_target()) if end]
        return f"<Transition {self.get_kind().value_nick} {' -> '.join(ends) or '(removed)'}>"


override(Transition)


class Problem(GameFlow.Problem):
    def __repr__(self) -> str:
        return f"<Problem {self.get_kind().value_nick}: {self.get_message()}>"


override(Problem)
