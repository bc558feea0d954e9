"""Payloads, iteration, repr and play() with the overrides."""

import asyncio
import contextlib
import signal
import threading

import gi
import harness
from harness import equal
from support import GameFlow, GLib, raises

# A shell starts its background jobs with SIGINT ignored, and Python then leaves it so.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Idle(GameFlow.State):
    def __init__(self, **properties):
        super().__init__(**properties)
        self.log = []

    def do_handle_event(self, event, data):
        self.log.append(None if data is None else (data.get_type_string(), data.unpack()))
        return True

    def do_exit(self):
        self.log.append("exit")


def make_engine(**properties):
    engine = GameFlow.Engine(**properties)
    return engine, engine.add("idle", Idle())


def test_plain_payloads():
    engine, idle = make_engine(manual=True, interval=1)
    engine.start()

    for value, signature in [
        (False, "b"), (0, "x"), (-2**63, "x"), (3.5, "d"), ("", "s"), ("é", "s"), ((), "()"),
        ((1, "a", None), "(xsmv)"), ([], "av"), ([1, [2.5]], "av"), ({"at": (1, 2)}, "a{sv}"),
    ]:
        equal(idle.send("noise", value), True)
        idle.send_later(1, "noise", value)
        engine.post("noise", data=value)
        engine.advance(1)
        equal(idle.log, [(signature, value)] * 3)
        idle.log.clear()

    idle.send("noise", b"\0\xff")
    idle.send("noise", GLib.Variant("q", 7))
    engine.stop()
    equal(idle.log, [("ay", [0, 255]), ("q", 7), "exit"])


def test_payloads_may_be_left_out():
    engine, idle = make_engine(manual=True, interval=1)
    engine.start()
    idle.send("noise")
    idle.send_later(1, "noise")
    idle.cancel_send(idle.send_later(1, "noise"))
    engine.post("noise")
    engine.advance(1)
    engine.stop()
    equal(idle.log, [None, None, None, "exit"])


def test_bad_payloads_raise_and_send_nothing():
    engine, idle = make_engine(manual=True)
    engine.start()
    for value, kind, words in [
        (object(), TypeError, "type object"),
        ([{1, 2}], TypeError, "type set"),
        ({1: 2}, TypeError, "1 is not"),
        (2**63, OverflowError, str(2**63)),
        ("a\0b", ValueError, "NUL"),
        ({"a\0b": 1}, ValueError, "NUL"),
    ]:
        for send in (idle.send, engine.post, lambda *args: idle.send_later(0, *args)):
            with raises(kind, words):
                send("noise", value)
    engine.advance(1)
    engine.stop()
    equal(idle.log, ["exit"])


def test_iteration_survives_removal():
    group = GameFlow.Group()
    children = [group.add(name, Idle()) for name in "abc"]
    equal(list(group), children)
    assert children[1] in group and Idle() not in group

    for child in group:
        group.remove(child)
    equal((list(group), list(children[0])), ([], []))


def test_every_kind_of_state_is_iterable_and_true():
    for kind in (Idle, GameFlow.CallbackState, GameFlow.Group, GameFlow.Machine,
                 GameFlow.Sequence, GameFlow.Engine):
        equal((list(kind()), bool(kind())), ([], True))
    equal([child.get_name() for child in GameFlow.Run.new()], ["playing", "paused"])


def test_repr():
    engine, idle = make_engine(manual=True)
    menu = engine.add("menu", Idle(enabled=False))
    transition = engine.on_event("idle", "menu", "open")
    transition.set_kind(GameFlow.TransitionKind.PUSH)
    equal(repr(engine), "<Engine / inactive>")
    equal(repr(transition), "<Transition push /idle -> /menu>")

    engine.start()
    engine.push("menu")
    equal(repr([idle, menu]), "[<Idle /idle suspended>, <Idle /menu running disabled>]")
    menu.complete()
    equal(repr(menu), "<Idle /menu inactive complete disabled>")
    engine.stop()

    engine.remove(menu)
    equal(repr(transition), "<Transition push (removed)>")
    equal(repr(Idle.__new__(Idle)), "<Idle, not initialized>")


def test_repr_of_a_problem():
    machine = GameFlow.Machine()
    machine.add("idle", Idle(terminal=True))
    machine.add("lost", Idle(terminal=True))
    machine.on_event("lost", "idle", "found")
    problem, = machine.check()
    equal(repr(problem), f"<Problem unreachable: {problem.get_message()}>")


def assert_interrupted(engine, idle, before=()):
    with raises(KeyboardInterrupt):
        engine.play()
    equal((idle.log, engine.get_active()), ([*before, "exit"], False))
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def interrupt_soon(state):
    main = threading.main_thread().ident
    threading.Timer(0.05, signal.pthread_kill, (main, signal.SIGINT)).start()


def test_ctrl_c_wakes_a_sleeping_engine_and_it_plays_again():
    engine, idle = make_engine(time_scale=0)
    idle.connect("entered", interrupt_soon)
    assert_interrupted(engine, idle)
    assert_interrupted(engine, idle, before=["exit"])


def test_ctrl_c_lets_a_handler_finish():
    def on_frame(engine):
        signal.raise_signal(signal.SIGINT)
        idle.log.append("finished")

    engine, idle = make_engine()
    engine.connect("frame", on_frame)
    assert_interrupted(engine, idle, before=["finished"])


def test_ctrl_c_in_a_context_of_its_own():
    engine, idle = make_engine(time_scale=0)
    idle.connect("entered", interrupt_soon)
    context = GLib.MainContext()
    context.push_thread_default()
    try:
        assert_interrupted(engine, idle)
    finally:
        context.pop_thread_default()


def test_ctrl_c_as_the_engine_ends_does_not_stop_the_next_play():
    def end(state):
        signal.raise_signal(signal.SIGINT)
        state.complete()

    engine, idle = make_engine()
    handler = idle.connect("entered", end)
    assert_interrupted(engine, idle)

    idle.disconnect(handler)
    engine.connect("frame", lambda engine: engine.stop())
    engine.play()
    assert engine.get_ticks() > 0


def test_a_handler_of_the_programs_own_is_left_alone():
    engine, idle = make_engine(time_scale=0)
    idle.connect("entered", interrupt_soon)
    previous = signal.signal(signal.SIGINT, lambda *args: idle.complete())
    try:
        engine.play()
    finally:
        signal.signal(signal.SIGINT, previous)
    equal((idle.log, idle.get_is_complete()), (["exit"], True))


def test_play_in_a_thread():
    engine, idle = make_engine()
    engine.connect("frame", lambda engine: engine.stop())
    thread = threading.Thread(target=engine.play)
    thread.start()
    thread.join()
    equal(idle.log, ["exit"])


@contextlib.contextmanager
def asyncio_loop():
    if gi.version_info < (3, 50):
        raise harness.Skip("asyncio needs PyGObject 3.50")
    from gi.events import GLibEventLoopPolicy

    policy = GLibEventLoopPolicy()
    asyncio.set_event_loop_policy(policy)
    try:
        with contextlib.closing(policy.get_event_loop()) as loop:
            yield loop
    finally:
        asyncio.set_event_loop_policy(None)


def test_asyncio_tasks_run_during_play():
    async def work():
        await asyncio.sleep(0.01)
        idle.send("done", 7)
        engine.stop()

    engine, idle = make_engine(time_scale=0)
    with asyncio_loop() as loop:
        tasks = []
        idle.connect("entered", lambda _: tasks.append(asyncio.create_task(work())))
        engine.play()
        equal((idle.log, tasks[0].done(), loop.is_running()), ([("x", 7), "exit"], True, False))


def test_stopping_asyncio_stops_the_engine():
    engine, idle = make_engine(time_scale=0)
    with asyncio_loop() as loop:
        loop.call_soon(loop.stop)
        loop.call_soon(loop.stop)
        engine.play()
    equal(idle.log, ["exit"])


def test_ctrl_c_under_asyncio():
    engine, idle = make_engine(time_scale=0)
    idle.connect("entered", interrupt_soon)
    with asyncio_loop():
        assert_interrupted(engine, idle)


harness.main(globals())
