"""Async states and failure: do_work under each kind of asyncio loop, and GIO's own tasks."""

import asyncio
import contextlib
import contextvars
import gc
import selectors
import sys
import threading
import weakref

import gi
import harness
from harness import equal
from support import GameFlow, GLib, expecting, make_machine, raises, started, strictly, turn_until
from gi.repository import Gio


class Step(GameFlow.AsyncState):
    def __init__(self, work):
        super().__init__()
        self.work = work

    async def do_work(self):
        await self.work()


def make_flow(**works):
    flow = GameFlow.Sequence()
    for name, work in works.items():
        flow.add(name, Step(work))
    return flow


def throw(exception):
    async def work():
        raise exception
    return work


def hang(log, waiting):
    """Work that sets `waiting`, and takes its time over being cancelled."""
    async def work():
        try:
            waiting.set()
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.01)
            log.append("cleaned up")
    return work


def note(log, text):
    async def work():
        log.append(text)
    return work


@contextlib.contextmanager
def glib_loop():
    from gi.events import GLibEventLoopPolicy

    with contextlib.closing(GLibEventLoopPolicy().get_event_loop()) as loop:
        yield loop


def on_each_loop(test):
    def run():
        asyncio.run(test())
        if gi.version_info >= (3, 50):
            with glib_loop() as loop:
                loop.run_until_complete(test())
    return run


@on_each_loop
async def test_steps_succeed_in_order():
    log = []
    with started(make_flow(a=note(log, "a"), b=note(log, "b"))) as flow:
        equal((await flow.supervise(), log), (True, ["a", "b"]))


@on_each_loop
async def test_supervise_raises_the_very_exception():
    for planted in (KeyError("k"), OSError("a\0b\udcff"), GLib.Error("no", "my-domain", 7)):
        log = []
        with started(make_flow(a=throw(planted), b=note(log, "b"))) as flow:
            with raises(Exception) as caught:
                await flow.supervise()
        assert caught.error is planted and not log


@on_each_loop
async def test_an_exception_outlasts_a_clean_up():
    log, planted = [], KeyError()
    flow = make_flow(a=throw(planted), close=note(log, "closed"))
    flow.on_error("a", "close")
    flow.on_complete("close", None).set_kind(GameFlow.TransitionKind.FAIL)
    with started(flow), raises(KeyError) as caught:
        await flow.supervise()
    assert caught.error is planted and log == ["closed"]


@on_each_loop
async def test_a_guard_chooses_by_the_exception():
    flow = make_flow(a=throw(TimeoutError("slow")))
    flow.add("wrong", GameFlow.CallbackState())
    retry = flow.add("retry", GameFlow.CallbackState())
    for target, kind in (("wrong", KeyError), ("retry", TimeoutError)):
        flow.on_error("a", target).set_guard(
            lambda a, kind: isinstance(a.get_error().__cause__, kind), kind)

    with started(flow):
        with raises(TimeoutError):
            await flow.find("a").supervise()
        equal((retry.get_active(), retry.get_error().message), (True, "TimeoutError: slow"))


@on_each_loop
async def test_many_failures_at_once_keep_their_exceptions():
    group, planted = GameFlow.Group(), [KeyError(i) for i in range(200)]
    steps = []
    for exception in planted:
        machine = group.add(None, GameFlow.Machine())
        steps.append(machine.add("step", Step(throw(exception))))
        machine.add("sorry", GameFlow.CallbackState())
        machine.on_error("step", "sorry")

    waits = asyncio.gather(*(step.supervise() for step in steps), return_exceptions=True)
    await asyncio.sleep(0)
    with started(group):
        equal(await waits, planted)


@on_each_loop
async def test_abandoned_work_is_cancelled_and_waited_for():
    log, waiting = [], asyncio.Event()
    with started(make_flow(read=hang(log, waiting), close=note(log, "closed"))) as flow:
        await waiting.wait()
        flow.go_to("close")
        equal((await flow.supervise(), log), (True, ["cleaned up", "closed"]))


@on_each_loop
async def test_work_that_is_abandoned_before_its_first_line_never_runs():
    log = []
    with started(make_flow(a=note(log, "a"), b=note(log, "b"))) as flow:
        flow.go_to("b")
        equal((await flow.supervise(), log), (True, ["b"]))


@on_each_loop
async def test_a_stale_exception_reaches_nothing():
    waiting, runs = asyncio.Event(), []

    async def work():
        runs.append(None)
        if len(runs) == 1:
            with contextlib.suppress(asyncio.CancelledError):
                await hang([], waiting)()
            raise OSError("stale")

    with started(make_flow(read=work)) as flow:
        await waiting.wait()
        flow.find("read").restart()
        equal((await flow.supervise(), len(runs)), (True, 2))


@on_each_loop
async def test_cancelling_the_wait_cancels_the_flow():
    log, waiting = [], asyncio.Event()
    flow = make_flow(read=hang(log, waiting), close=note(log, "closed"))
    flow.find("close").clean_up = GameFlow.CleanUp.ALWAYS
    with started(flow):
        wait = asyncio.create_task(flow.supervise())
        await waiting.wait()
        await asyncio.sleep(0)
        wait.cancel()
        with raises(asyncio.CancelledError):
            await wait
        equal(log, ["cleaned up", "closed"])


@on_each_loop
async def test_cancelling_the_wait_for_a_stopped_flow_lets_it_clean_up():
    log, waiting = [], asyncio.Event()
    with started(make_flow(read=hang(log, waiting))) as flow:
        wait = asyncio.create_task(flow.supervise())
        await waiting.wait()
        await asyncio.sleep(0)
    wait.cancel()
    with raises(asyncio.CancelledError):
        await wait
    equal(log, ["cleaned up"])


@on_each_loop
async def test_each_flow_keeps_its_context_variables():
    user, seen = contextvars.ContextVar("user"), {"x": [], "y": []}

    async def serve(name):
        async def work():
            seen[name].append(user.get(None))

        user.set(name)
        with started(make_flow(a=work, b=work, c=work)) as flow:
            await flow.supervise()

    await asyncio.gather(*map(serve, seen))
    equal(seen, {"x": ["x"] * 3, "y": ["y"] * 3})


def test_replies_come_while_the_thread_owns_its_context():
    async def main():
        with started(make_flow(a=note(log, "a"), b=note(log, "b"))) as flow:
            await flow.supervise()

    log = []
    context = GLib.MainContext()
    context.push_thread_default()
    asyncio.run(main())
    context.pop_thread_default()

    GLib.idle_add(lambda: asyncio.run(main()))
    turn_until(lambda: len(log) == 4)
    equal(log, ["a", "b"] * 2)


@on_each_loop
async def test_a_wait_for_a_tree_that_never_starts_can_time_out():
    with raises(asyncio.TimeoutError):
        await asyncio.wait_for(make_machine("a").supervise(), 0.01)


@on_each_loop
async def test_an_interrupted_state_raises_the_librarys_error():
    for end in (GameFlow.State.stop, GameFlow.State.destroy):
        machine = make_machine("a")
        machine.start()
        asyncio.get_running_loop().call_soon(end, machine)
        with raises(GLib.Error) as caught:
            await machine.supervise()
        assert caught.error.matches(GameFlow.flow_error_quark(), GameFlow.FlowError.INTERRUPTED)


@on_each_loop
async def test_an_engines_timers_fire_while_it_is_supervised():
    engine = GameFlow.Engine(tickless=True)
    engine.add("read", Step(asyncio.Event().wait))
    engine.on_timeout("read", None, 0.01).set_kind(GameFlow.TransitionKind.FAIL)
    with started(engine), raises(GLib.Error) as caught:
        await engine.supervise()
    assert caught.error.matches(Gio.io_error_quark(), Gio.IOErrorEnum.TIMED_OUT)


@on_each_loop
async def test_fail_takes_any_exception():
    planted = LookupError()
    with started(make_machine("a")) as machine:
        with raises(TypeError, "'oops' is not one"):
            machine.fail("oops")
        asyncio.get_running_loop().call_soon(machine.find("a").fail, planted)
        with raises(LookupError) as caught:
            await machine.supervise()
    assert caught.error is planted


@on_each_loop
async def test_do_work_may_be_inherited_or_mixed_in_but_must_be_async():
    class Working:
        async def do_work(self):
            self.worked = True

    class Mixed(GameFlow.AsyncState, Working):
        pass

    class Derived(Mixed):
        pass

    class Plain(Derived):
        def do_work(self):
            pass

    for kind in (Mixed, Derived):
        with started(kind()) as state:
            equal((await state.supervise(), state.worked), (True, True))
    with started(Plain()) as state, raises(TypeError, "Plain.do_work must be an async def"):
        await state.supervise()


def test_a_flow_that_failed_is_collected():
    async def main():
        async def work():
            held = step.get_root()
            raise KeyError(held.get_name())

        flow = GameFlow.Sequence()
        step = flow.add("a", Step(work))
        with started(flow), contextlib.suppress(KeyError):
            await flow.supervise()
        return weakref.ref(flow)

    flow = asyncio.run(main())
    for _ in range(3):
        gc.collect()
    equal(flow(), None)


def test_work_runs_under_play():
    if gi.version_info < (3, 50):
        raise harness.Skip("gi.events needs PyGObject 3.50")
    log, engine = [], GameFlow.Engine()
    engine.add("a", Step(note(log, "a")))
    with glib_loop():
        engine.play()
    equal((log, engine.get_is_complete()), (["a"], True))


def test_a_step_may_start_just_before_its_loop_runs():
    log = []
    with started(make_flow(a=note(log, "a"))) as flow:
        asyncio.run(flow.supervise())
    if gi.version_info >= (3, 50):
        with glib_loop() as loop, started(make_flow(a=note(log, "a"))) as flow:
            loop.run_until_complete(flow.supervise())
    equal(log, ["a"] * (1 + (gi.version_info >= (3, 50))))


@on_each_loop
async def test_timers_and_posts_need_no_supervisor():
    engine, done = GameFlow.Engine(tickless=True), asyncio.Event()
    for name in "abc":
        engine.add(name, GameFlow.CallbackState())
    engine.on_timeout("a", "b", 0.01,
                      action=lambda a: threading.Timer(0.01, engine.post, ["go"]).start())
    engine.on_event("b", "c", "go", action=lambda b: done.set())
    with started(engine):
        await done.wait()


def test_a_flow_that_waits_does_not_poll():
    class Counter(GLib.Source):
        turns = 0

        def prepare(self):
            Counter.turns += 1
            return False, -1

        def check(self):
            return False

    async def main():
        with started(make_flow(a=lambda: asyncio.sleep(0.3))) as flow:
            await flow.supervise()

    counter = Counter()
    counter.attach(None)
    asyncio.run(main())
    counter.destroy()
    assert 0 < counter.turns < 30, counter.turns


def test_a_flow_stays_on_its_thread_beside_a_main_loop():
    async def main():
        flow = make_flow(a=note([], "a"), b=note([], "b"))
        for step in flow:
            step.connect("exited", lambda step: threads.append(threading.current_thread()))
        with started(flow):
            await flow.supervise()
        GLib.idle_add(loop.quit)

    threads, loop = [], GLib.MainLoop()
    worker = threading.Thread(target=lambda: asyncio.run(main()))
    worker.start()
    loop.run()
    worker.join()
    equal(threads, [worker] * 2)


def test_a_loop_with_no_descriptor_is_served_too():
    loop, log = asyncio.SelectorEventLoop(selectors.SelectSelector()), []
    with contextlib.closing(loop), started(make_flow(a=note(log, "a"), b=note(log, "b"))) as flow:
        loop.run_until_complete(flow.supervise())
    equal(log, ["a", "b"])


def test_work_that_nothing_takes_is_reported_as_uncaught():
    async def main():
        with started(make_flow(a=throw(KeyError("on purpose")))) as flow:
            while flow.get_active():
                await asyncio.sleep(0.001)

    with expecting(KeyError, "on purpose"):
        asyncio.run(main())


def test_the_end_of_the_program_leaves_the_loop():
    async def main(flow):
        flow.on_error("a", "b")
        flow.start()
        await asyncio.Event().wait()

    in_work, in_hook = (make_flow(a=work, b=note([], "b"))
                        for work in (throw(SystemExit(3)), note([], "a")))
    in_hook.find("b").connect("entered", lambda b: sys.exit(3))
    for flow in (in_work, in_hook):
        with raises(SystemExit, "3"):
            asyncio.run(main(flow))
        equal(flow.get_active(), False)


def make_doomed_engine():
    engine = GameFlow.Engine()
    engine.add("a", Step(None))
    return engine


def test_no_loop_is_a_clear_error():
    with raises(RuntimeError, "/a: do_work needs an asyncio loop, and none is running"):
        make_doomed_engine().play()
    with raises(RuntimeError, "supervise needs an asyncio loop"):
        make_machine().supervise().send(None)


def test_a_loop_that_play_blocks_is_a_clear_error():
    async def main():
        make_doomed_engine().play()

    with raises(RuntimeError, "play() is holding it up"):
        asyncio.run(main())


def test_work_async_is_refused():
    with raises(TypeError, "async def do_work"):
        class Refused(GameFlow.AsyncState):
            def do_work_async(self, *args):
                pass


class Manual(GameFlow.AsyncState):
    def __init__(self, start):
        super().__init__()
        self.start_with = start

    def do_start_task(self, task):
        self.start_with(task)


def run_to_end(state, meanwhile=lambda: None):
    results = []
    state.supervise_async(None, lambda _, result: results.append(result))
    with started(state):
        meanwhile()
        turn_until(lambda: results)
    return state.supervise_finish(results[0])


def test_a_task_succeeds_and_fails_with_no_asyncio():
    equal(run_to_end(Manual(lambda task: task.return_boolean(True))), True)
    with raises(GLib.Error, "on purpose"):
        run_to_end(Manual(lambda task: task.return_error(GLib.Error("on purpose"))))


def test_a_task_that_is_dropped_fails():
    with raises(GLib.Error, "dropped without a result"):
        run_to_end(Manual(lambda task: None))


def test_a_start_that_raises_fails_the_state():
    def start(task):
        raise KeyError("on purpose")

    with raises(GLib.Error, "KeyError: 'on purpose'"):
        run_to_end(Manual(start))


def test_a_finish_that_raises_fails_the_state():
    class Picky(Manual):
        def do_work_finish(self, result):
            raise KeyError("on purpose")

    with raises(GLib.Error, "KeyError: 'on purpose'"):
        run_to_end(Picky(lambda task: task.return_boolean(True)))


def test_a_task_is_abandoned():
    def abandon():
        state.stop()
        assert tasks[0].return_error_if_cancelled()

    tasks = []
    state = Manual(tasks.append)
    with raises(GLib.Error, "ended before it had completed"):
        run_to_end(state, abandon)


harness.main(strictly(globals()))
