"""Chart files, whose names are an owner's methods and attributes."""

import asyncio
import gc
from pathlib import Path

import harness
from harness import equal
from support import GameFlow, GLib, raises, started, strictly, throw, turn_until
from gi.repository import GObject

read = GameFlow.Chart.new_from_string


class Stunned(GameFlow.State):
    def __init__(self):
        super().__init__()
        self.stars = 3

    def do_run(self, delta):
        self.stars += 1


class Knight(GameFlow.Machine):
    __flow__ = "knight.flow"
    recovery = 2

    def __init__(self):
        super().__init__()
        self.log, self.stunned = [], self.find("stunned")

    def is_weak(self, state):
        return state.payload > 5

    def cry(self, state):
        self.log.append(f"cry in {state.get_name()}")

    def shrug(self, state):
        self.log.append("shrug")


def test_flow_gives_each_instance_its_own_tree():
    class Brave(Knight):
        def is_weak(self, state):
            return False

    with started(Knight()) as knight, started(Brave()) as brave:
        for each in (knight, brave):
            each.send("hit", 1)
            each.send("hit", 9)
        equal((knight.log, brave.log), (["shrug", "cry in idle"], ["shrug", "shrug"]))

        knight.tick(1)
        equal((knight.get_current(), knight.stunned.stars), (knight.stunned, 4))
        knight.tick(1)
        equal(knight.get_current().get_name(), "idle")


class Entry(GObject.Object):
    text = GObject.Property(type=str)


class Form(GameFlow.Machine):
    __flow__ = read('form { empty { when entry.text != "" -> filled; } filled; }')

    def __init__(self, start):
        super().__init__()
        self.entry = Entry()
        if start:
            self.start()


def test_a_test_follows_an_attribute_that_init_sets():
    for start in (False, True):
        form = Form(start)
        if not start:
            form.start()
        form.entry.text = "Ada"
        equal(form.get_current().get_name(), "filled")


def test_a_name_that_is_missing_or_unfit_is_refused_as_the_tree_is_built():
    class Hasty(Knight):
        async def cry(self, state):
            pass

    class Lost(GameFlow.Machine):
        __flow__ = read("m { a { on go => stop, wander; } }")

    with raises(TypeError, "Hasty.cry is async"):
        Hasty()
    for name in ("stop", "wander"):
        with raises(GLib.Error, f'"{name}"'):
            Lost()
    with raises(GLib.Error, "nowhere.flow"):
        class Absent(GameFlow.Machine):
            __flow__ = "nowhere.flow"


class Download(GObject.Object):
    chart = read("""Sequence download {
      Retry again { delay: 1ms; fetch { work => fetch; } }
      close { clean-up: always; work => close; }
    }""")

    def __init__(self, failures):
        super().__init__()
        self.failures, self.log = failures, []
        self.flow = self.chart.build(self)

    async def fetch(self, state):
        await asyncio.sleep(0)
        self.log.append("fetch")
        if self.failures:
            raise self.failures.pop()

    def close(self, state, task):
        self.log.append("close")
        task.return_boolean(True)


def test_methods_are_work():
    async def main(download):
        with started(download.flow):
            return await download.flow.supervise()

    download = Download([TimeoutError()])
    equal((asyncio.run(main(download)), download.log), (True, ["fetch", "fetch", "close"]))

    download = Download([KeyError("last"), TimeoutError(), TimeoutError()])
    with raises(KeyError, "last"):
        asyncio.run(main(download))
    equal(download.log, ["fetch"] * 3 + ["close"])


def test_functions_may_be_bound_and_an_exception_is_caught_by_its_code():
    async def fetch(state, log):
        log.append("fetch")
        raise TimeoutError

    async def main():
        with started(chart.build()) as root:
            await root.supervise()

    log = []
    chart = read("Machine m { a { work => fetch; catch timed-out -> b => note; } "
                 "b { after soon -> complete; } }")
    chart.bind_work("fetch", fetch, log)
    chart.bind_action("note", lambda state: log.append(type(state.get_error().__cause__)))
    chart.bind_time("soon", lambda state: 0)
    asyncio.run(main())
    equal(log, ["fetch", TimeoutError])


def test_an_exception_in_each_role_reaches_the_caller():
    for role, text in [("action", "enter => f;"), ("guard", "poll f -> a;"), ("run", "run => f;"),
                       ("draw", "draw => f;"), ("time", "after f -> a;"), ("work", "work => f;")]:
        chart = read(f"m {{ a {{ {text} }} }}")
        getattr(chart, f"bind_{role}")("f", throw(KeyError(role)))
        root = chart.build()
        with raises(KeyError, role):
            root.start(), root.tick(1), root.draw(None)
        equal(root.get_active(), False)


def test_a_time_must_be_a_number():
    knight = Knight()
    knight.recovery = "soon"
    with started(knight), raises(TypeError, "Knight.recovery: it must return a number"):
        knight.send("hit", 9)


def test_a_reload_finds_new_methods():
    class Guard(Knight):
        __flow__ = Path(__file__).with_name("knight.flow")

        def salute(self, state):
            self.log.append("salute")

    with started(Guard()) as guard:
        Guard.__flow__.reload("knight { idle { on hit => salute; } }")
        guard.send("hit")
    equal(guard.log, ["salute"])


class Door(GObject.Object):
    def __init__(self, text):
        super().__init__()
        chart = read(text)
        chart.bind_action("bound", self.creak)
        self.flow = chart.build(self)
        self.flow.connect("settled", self.creak)
        self.flow.start()
        self.flow.send("go")

    def creak(self, state):
        pass

    def jam(self, state):
        raise KeyError


def test_an_owner_is_collected_with_its_running_tree():
    door = Door("m { a { on go => creak, bound, jam; catch -> b; } b; }")
    refs = [door.weak_ref(), door.flow.weak_ref()]
    gc.collect()
    equal(door.flow.get_current().get_name(), "b")
    del door
    gc.collect(), gc.collect()
    equal([ref() for ref in refs], [None, None])


def test_a_tree_that_holds_itself_ends_with_its_owner():
    class Lamp(GObject.Object):
        def dim(self, state):
            raise AssertionError("the owner is gone")

    lamp = Lamp()
    root = read("m { on { exit => dim; } }").build(lamp)
    root.start()
    del lamp
    turn_until(lambda: not root.get_active())


def test_a_dropped_knight_is_collected():
    knight = Knight()
    knight.stunned.knight = knight
    knight.start()
    ref = knight.weak_ref()
    del knight
    gc.collect(), gc.collect()
    equal(ref(), None)


harness.main(strictly(globals()))
