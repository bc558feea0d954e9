"""Retries, clean-up, calls, `when` and updates of saves, as Python spells them."""

import asyncio

import harness
from harness import equal
from support import GameFlow, GLib, make_machine, raises, started, strictly, throw, turn_until
from gi.repository import Gio, GObject


class Step(GameFlow.AsyncState):
    """Notes its name, and then raises each of the exceptions in turn."""

    def __init__(self, log, *exceptions, **properties):
        super().__init__(**properties)
        self.log, self.exceptions = log, list(exceptions)

    async def do_work(self):
        self.log.append(self.get_name())
        await asyncio.sleep(0)
        if self.exceptions:
            raise self.exceptions.pop(0)


def run(flow):
    async def main():
        with started(flow):
            return await flow.supervise()

    return asyncio.run(main())


def make_download(log, *exceptions):
    flow = GameFlow.Sequence()
    retry = flow.add("retry", GameFlow.Retry(attempts=5, delay=0.001))
    retry.set_filter(lambda state: isinstance(state.get_error().__cause__, TimeoutError))
    retry.add("fetch", Step(log, *exceptions))
    flow.add("undo", Step(log, clean_up=GameFlow.CleanUp.ON_FAILURE))
    flow.add("close", Step(log, clean_up=GameFlow.CleanUp.ALWAYS))
    return flow


def test_a_retrys_filter_reads_the_exception():
    log = []
    equal(run(make_download(log, TimeoutError(), TimeoutError())), True)
    equal(log, ["fetch"] * 3 + ["close"])


def test_the_first_exception_comes_after_the_clean_up():
    log, planted = [], PermissionError()
    flow = make_download(log, TimeoutError(), planted)
    flow.find("undo").exceptions.append(KeyError())
    with raises(PermissionError) as caught:
        run(flow)
    equal((caught.error, log), (planted, ["fetch", "fetch", "undo", "close"]))


def test_cancel_runs_the_clean_up_and_is_not_retried():
    log = []
    flow = make_download(log)
    flow.find("retry/fetch").connect("entered", lambda fetch: flow.cancel())
    with raises(GLib.Error) as caught:
        run(flow)
    assert caught.error.matches(Gio.io_error_quark(), Gio.IOErrorEnum.CANCELLED)
    equal([name for name in log if name != "fetch"], ["undo", "close"])


def test_a_late_reply_goes_to_work_discard():
    class Open(GameFlow.AsyncState):
        def do_start_task(self, task):
            self.task = task

        def do_work_discard(self, result):
            late.append("hook")

    class Quiet(GameFlow.AsyncState):
        do_start_task = Open.do_start_task

    late, by_func = [], Quiet()
    by_func.set_discard_func(lambda state, result, text: late.append(text), "func")
    for count, state in enumerate((Open(), by_func), 1):
        with started(state):
            pass
        state.task.return_boolean(True)
        turn_until(lambda: len(late) == count)
    equal(late, ["hook", "func"])


def test_a_call_answers_with_what_came_of_its_event():
    async def main():
        with started(door):
            with raises(GLib.Error, "no key"):
                await door.call("open", "wrong")
            with raises(OSError, "jammed"):
                await door.call("open", "right")
            equal(await door.call("open", "right"), True)
            equal(door.get_current().get_name(), "open")
            with raises(GLib.Error) as caught:
                await door.call("open")
            equal(caught.error.code, GameFlow.FlowError.REFUSED)
            with raises(KeyError):
                await door.call("kick")

    door = make_machine("shut", "open")
    door.add("opening", Step([], OSError("jammed")))
    door.on_event("shut", "opening", "open", guard=lambda shut: shut.payload == "right")
    door.on_event("shut", None, "open", kind=GameFlow.TransitionKind.REFUSE,
                  error=GLib.Error("no key"))
    door.on_complete("opening", "open")
    door.on_error("opening", "shut")
    door.on_event("open", None, "kick", action=throw(KeyError()))
    asyncio.run(main())


def test_cancelling_a_call_cancels_what_it_began():
    class Hang(GameFlow.AsyncState):
        async def do_work(self):
            await asyncio.Event().wait()

    async def main():
        with started(door):
            with raises(asyncio.TimeoutError):
                await asyncio.wait_for(door.call("open"), 0.01)
            equal(door.get_current().get_name(), "shut")

    door = make_machine("shut")
    door.add("opening", Hang())
    door.on_event("shut", "opening", "open")
    door.on_error("opening", "shut")
    asyncio.run(main())


class Battery(GObject.Object):
    level = GObject.Property(type=int, default=50)


def test_when_follows_what_it_watches():
    def is_low(state):
        return battery.level < 5

    battery, lock = Battery(), make_machine("on", "flat")
    with started(lock):
        when = lock.when("on", "flat", guard=is_low, watch=(battery, "level"), duration=10)
        lock.when("flat", "on", guard=lambda flat: battery.level > 9, watch=[(battery, "level")])
        equal(when.label, "when is_low for 10 s")
        when.duration = 2
        equal(when.label, "when is_low for 2 s")

        seen = []
        for step in (lambda: battery.set_property("level", 3), lambda: lock.tick(2),
                     lambda: battery.set_property("level", 10)):
            step()
            seen.append(lock.get_current().get_name())
    equal(seen, ["on", "flat", "on"])


def test_a_timeout_may_repeat():
    beeps, machine = [], make_machine("a")
    machine.on_timeout("a", None, 1, repeats=True, action=beeps.append)
    with started(machine):
        for _ in range(3):
            machine.tick(1)
    equal(len(beeps), 3)


class Purse(GameFlow.State):
    coins = 0

    def do_save_data(self):
        return {"coins": self.coins}

    def do_restore_data(self, data):
        self.coins = data["coins"]


def test_a_save_outlives_a_rename_and_keeps_a_property():
    def build(name):
        game, battery = GameFlow.Machine(), Battery()
        game.keep_property(battery, "level")
        return game, game.add(name, Purse()), battery

    game, purse, battery = build("purse")
    saves = []
    game.connect("settled", lambda game: game.get_active() and saves.append(game.save()))
    purse.coins, battery.level = 7, 20
    with started(game):
        pass

    game, wallet, battery = build("wallet")
    wallet.add_former_path("purse")
    game.restore(saves[0])
    equal((wallet.get_active(), wallet.coins, battery.level), (True, 7, 20))


def test_restore_raises_what_restore_data_raised_and_loses_nothing():
    class Old(GameFlow.State):
        def do_save_data(self):
            return {"gold": 9}

    with started(Old()) as old:
        saved = old.save()
    with raises(KeyError, "coins"):
        Purse().restore(saved)

    with started(Purse()) as purse:
        purse.coins = 3
        with raises(KeyError, "coins"):
            purse.restore(saved)
        equal((purse.get_active(), purse.coins), (True, 3))


def test_a_tree_that_cannot_be_saved_can_still_be_restored():
    with started(Purse()) as purse:
        saved = purse.save()
        purse.coins = {"unfit"}
        with raises(TypeError, "Purse.do_save_data: a payload cannot hold a value of type set"):
            purse.save()
        equal((purse.restore(saved), purse.coins), (True, 0))


harness.main(strictly(globals()))
