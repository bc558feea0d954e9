"""PyGObject overrides for GameFlow.

Each class is overridden before its subclasses are looked up, so that they derive from the override.
"""

# mypy: disable-error-code="import, attr-defined", allow-subclassing-any

from __future__ import annotations

import os
from typing import Any, Iterable, Iterator

import gi
from gi.overrides import override
from gi.repository import GameFlow, Gio, GLib, GObject

from . import (callbacks, calls, charts, classes, coroutines, cycles, errors, exploring, hooks,
               interrupts, loops, transitions, values)
from .callbacks import taking, taking_named
from .calls import Func
from .exploring import explore
from .strictness import strict
from .values import pack, pack_payload

__all__ = ["AsyncState", "CallbackState", "Chart", "Crowd", "Engine", "Explorer", "Machine",
           "Problem", "Retry", "State", "Transition", "explore", "strict"]

# Calls through the typelib's own class pass over a subclass's methods of the same name.
_State: Any = classes.prepare(GameFlow.State)

# Looked up once, and called without super(): a game sends events by the thousand.
_send = _State.send


class _Payload:
    """The present event's payload as a plain value. A subclass may still have its own `payload`."""

    def __get__(self, state: object, owner: type) -> Any:
        return self if state is None else values.unpack_payload(_State.get_event_data(state))


def _prepare_to_run(root: State) -> None:
    charts.finish_flow(root)
    cycles.note_start(root)
    loops.join()


@override
class State(_State):
    __flow__: Any = None

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if not hooks.is_native(cls):
            hooks.connect(cls)
        if cls.__flow__ is not None:
            charts.load_flow(cls)

    def __init__(self, *args: Any, **properties: Any) -> None:
        super().__init__(*args, **properties)
        if "context" in properties:
            cycles.note_context(self, properties["context"])
        if self.__flow__ is not None:
            charts.begin_flow(self)

    def set_context(self, context: GObject.Object | None = None) -> None:
        """Sets the object that find_context() finds from this state and those inside it."""
        super().set_context(context)
        cycles.note_context(self, context)

    def start(self) -> None:
        """Starts the tree. In a coroutine, it then runs on that asyncio loop."""
        _prepare_to_run(self)
        super().start()

    def send(self, event: str, data: object = None) -> Any:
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

    def get_event_data(self) -> GLib.Variant | None:
        """Gets the present event's payload as a variant, which equals its plain value."""
        data = super().get_event_data()
        return None if data is None else values.as_payload(data)

    payload = _Payload()

    def add_setter(self, object: GObject.Object, property: str, value: Any = None) -> None:
        """Gives a property of an object this value while the state is running."""
        super().add_setter(object, property, values.pack_property(object, property, value))

    defer = taking(_State.defer, callbacks.OTHER)

    def fail(self, error: BaseException) -> None:
        """Fails the state with any exception, which supervise() raises again."""
        super().fail(errors.record(self, error, was_raised=False))

    def get_error(self) -> GLib.Error | None:
        """Gets the error that the state holds. Its __cause__ is the exception it stands for."""
        error = super().get_error()
        if error and not isinstance(cause := errors.to_exception(self, error), GLib.Error):
            error.__cause__ = cause
        return error

    async def supervise(self) -> bool:
        """Waits for the state to end. Returns True if it completed, and otherwise raises.

        Cancelling the wait cancels the state, and lets it clean up first.
        """
        return await coroutines.wait(self, "supervise", _State.supervise_async,
                                     _State.supervise_finish)

    async def call(self, event: str, data: object = None) -> bool:
        """Sends an event, and waits for what comes of it. Raises if it is refused, or fails."""
        return await coroutines.wait(self, "call", _State.call_async, _State.call_finish, event,
                                     pack_payload(data))

    def call_async(self, event: str, data: object = None, *args: Any, **keywords: Any) -> None:
        """Sends an event, whose payload may be a plain value, and answers with what came of it."""
        super().call_async(event, pack_payload(data), *args, **keywords)

    def save(self) -> GLib.Bytes:
        """Takes all that restore() needs. Raises whatever a do_save_data raises."""
        try:
            return super().save()
        except RuntimeError as mistake:
            exception = errors.find_quoted(_State.get_root(self), str(mistake)) or mistake
        raise exception

    def restore(self, saved: GLib.Bytes | bytes, func: Func | None = None, *user_data: Any,
                **keywords: Any) -> bool:
        """Goes on from a save, or raises. `func` builds the missing children."""
        recreate = callbacks.take("restore", callbacks.RECREATE, None, func, *user_data, **keywords)
        _prepare_to_run(self)
        try:
            return bool(super().restore(values.pack_bytes(saved), recreate))
        except GLib.Error as error:
            exception = errors.to_exception(self, error)
        raise exception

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


_CallbackState: Any = classes.prepare(GameFlow.CallbackState)


@override
class CallbackState(_CallbackState):
    set_enter_func = taking(_CallbackState.set_enter_func)
    set_run_func = taking(_CallbackState.set_run_func)
    set_exit_func = taking(_CallbackState.set_exit_func)
    set_completed_func = taking(_CallbackState.set_completed_func)
    set_suspend_func = taking(_CallbackState.set_suspend_func)
    set_resume_func = taking(_CallbackState.set_resume_func)
    set_event_func = taking(_CallbackState.set_event_func, callbacks.EVENT)
    set_draw_func = taking(_CallbackState.set_draw_func)
    set_draw_after_func = taking(_CallbackState.set_draw_after_func)
    set_save_data_func = taking(_CallbackState.set_save_data_func, callbacks.SAVE_DATA)
    set_restore_data_func = taking(_CallbackState.set_restore_data_func, callbacks.RESTORE_DATA)


_AsyncState: Any = classes.prepare(GameFlow.AsyncState)


@override
class AsyncState(_AsyncState):
    """A state that completes or fails with its work. Give a subclass `async def do_work(self)`."""

    set_discard_func = taking(_AsyncState.set_discard_func)


_Crowd: Any = classes.prepare(GameFlow.Crowd)


@override
class Crowd(_Crowd):
    def send(self, *args: Any, **keywords: Any) -> Any:
        """Offers an event to the agent that comes before it or, with none, to the whole crowd."""
        if "agent" in keywords or args and not isinstance(args[0], str):
            return Crowd._send_to(self, *args, **keywords)
        return State.send(self, *args, **keywords)

    def _send_to(self, agent: int, event: str, data: object = None) -> Any:
        return super().send(agent, event, pack_payload(data))

    def send_later(self, *args: Any, **keywords: Any) -> Any:
        """Takes agents, one delay or one each, and an event. With no agents it is the state's."""
        has_agents = len(args) > 1 and not isinstance(args[1], str)
        if has_agents or keywords.keys() & {"agents", "delays"}:
            return Crowd._send_later_to(self, *args, **keywords)
        return State.send_later(self, *args, **keywords)

    def _send_later_to(self, agents: Iterable[int], delays: Any, event: str) -> None:
        super().send_later_bytes(values.pack_agents(agents), values.pack_delays(delays), event)

    def send_many(self, agents: Iterable[int], event: str, data: object = None) -> None:
        """Offers an event to each of these agents. A buffer of uint32 is the quickest."""
        super().send_bytes(values.pack_agents(agents), event, pack_payload(data))

    def send_bytes(self, agents: GLib.Bytes | bytes, event: str, data: object = None) -> None:
        """Offers an event to agents whose numbers are packed, at 4 bytes each."""
        super().send_bytes(values.pack_agent_bytes(agents), event, pack_payload(data))


_Machine: Any = classes.prepare(GameFlow.Machine)


@override
class Machine(_Machine):
    on_event = transitions.adding(_Machine.on_event)
    on_timeout = transitions.adding(_Machine.on_timeout)
    on_complete = transitions.adding(_Machine.on_complete)
    on_error = transitions.adding(_Machine.on_error)
    when = transitions.adding(_Machine.when)
    declare = transitions.adding(_Machine.declare)

    @transitions.adding
    def on_condition(self, from_: str | None, to: str | None, func: Func, *user_data: Any,
                     **keywords: Any) -> Any:
        """Adds a transition that is taken in the first tick in which `func` returns true."""
        condition = callbacks.take("on_condition", callbacks.GUARD, self, func, *user_data,
                                   **keywords)
        transition = super().on_condition(from_, to, condition)
        transitions.label(transition, "condition", func)
        return transition


_Retry: Any = classes.prepare(GameFlow.Retry)


@override
class Retry(_Retry):
    set_filter = taking(_Retry.set_filter, callbacks.GUARD)


_Engine: Any = classes.prepare(GameFlow.Engine)


@override
class Engine(_Engine):
    def post(self, event: str, data: object = None) -> None:
        """Sends an event from any thread. Its payload may be a plain value."""
        super().post(event, pack_payload(data))

    def play(self) -> None:
        """Runs the engine until it stops. Ctrl-C stops it, and then raises KeyboardInterrupt.

        The tasks of an asyncio loop from gi.events run meanwhile, and its stop() stops the engine.
        """
        charts.finish_flow(self)
        with loops.blocking(), interrupts.stopping(self):
            super().play()


_Transition: Any = classes.prepare(GameFlow.Transition)


@override
class Transition(_Transition):
    def set_guard(self, func: Func | None = None, *user_data: Any, **keywords: Any) -> None:
        """Sets a function that can refuse the transition when its trigger comes."""
        super().set_guard(callbacks.take("set_guard", callbacks.GUARD, self.get_machine(), func,
                                         *user_data, **keywords))
        transitions.label(self, "guard", func)

    def set_action(self, func: Func | None = None, *user_data: Any, **keywords: Any) -> None:
        """Sets a function that runs when the transition is taken, between exits and entries."""
        super().set_action(callbacks.take("set_action", callbacks.ACTION, self.get_machine(), func,
                                          *user_data, **keywords))

    def __repr__(self) -> str:
        ends = [end.dup_path() for end in (self.get_source(), self.get_target()) if end]
        return f"<Transition {self.get_kind().value_nick} {' -> '.join(ends) or '(removed)'}>"


_Chart: Any = classes.prepare(GameFlow.Chart)


@override
class Chart(_Chart):
    @classmethod
    def new_from_file(cls, file: Gio.File | str | os.PathLike[str]) -> Any:
        """Reads a chart from a file or a path."""
        return charts.equip(super().new_from_file(charts.to_file(file)))

    @classmethod
    def new_from_string(cls, text: str) -> Any:
        """Reads a chart from its text."""
        return charts.equip(super().new_from_string(text))

    bind_action = taking_named(_Chart.bind_action, charts.KINDS["action"])
    bind_guard = taking_named(_Chart.bind_guard, charts.KINDS["guard"])
    bind_run = taking_named(_Chart.bind_run, charts.KINDS["run"])
    bind_draw = taking_named(_Chart.bind_draw, charts.KINDS["draw"])
    bind_time = taking_named(_Chart.bind_time, charts.KINDS["time"])
    bind_work = taking_named(_Chart.bind_work, charts.KINDS["work"], charts.as_work)

    def build(self, owner: GObject.Object | None = None) -> Any:
        """Builds a tree whose functions are the owner's methods. The owner holds it."""
        root = super().build(owner)
        cycles.note_build(root, self, owner)
        return root


_Explorer: Any = classes.prepare(GameFlow.Explorer)


@override
class Explorer(_Explorer):
    @classmethod
    def new(cls, func: Func, *user_data: Any, **keywords: Any) -> Any:
        """Creates an explorer. `func` builds a new root, or a new owner of a chart's tree."""
        holder = GObject.Object()
        build = callbacks.take("new", exploring.BUILD, holder, func, *user_data, **keywords)
        explorer = super().new(build)
        vars(explorer).update(vars(holder))
        return explorer

    def add_event(self, event: str, data: object = None) -> None:
        """Adds an event to those that the explorer sends. Its payload may be a plain value."""
        super().add_event(event, pack_payload(data))

    def add_error(self, error: BaseException) -> None:
        """Adds an error with which work may fail. An exception stands for its GLib.Error."""
        super().add_error(errors.to_error(error))

    add_invariant = taking_named(_Explorer.add_invariant, exploring.QUESTION)
    add_goal = taking_named(_Explorer.add_goal, exploring.QUESTION)
    add_move = taking_named(_Explorer.add_move, exploring.MOVE)


_Problem: Any = classes.prepare(GameFlow.Problem)


@override
class Problem(_Problem):
    def __repr__(self) -> str:
        return f"<Problem {self.get_kind().value_nick}: {self.get_message()}>"


for _info in gi.Repository.get_default().get_infos("GameFlow"):
    if isinstance(_info, gi.types.ObjectInfo):
        classes.prepare(getattr(GameFlow, _info.get_name()))

for _class in (State, AsyncState, Machine):
    hooks.allow_super(_class)

calls.raise_mistakes()
callbacks.catch_interrupts()
interrupts.pass_through(GLib.Variant.__del__)
cycles.reveal()
