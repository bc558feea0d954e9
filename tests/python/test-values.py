"""Plain values in payloads, attributes, setters, saves and crowds."""

import array

import harness
from harness import equal
from support import GameFlow, GLib, make_machine, raises, started, strictly
from gi.repository import GObject


def test_every_call_with_a_payload_takes_a_plain_one():
    seen, machine = [], make_machine("a")
    machine.on_event("a", None, "hit").set_guard(
        lambda a: not seen.append(a.get_event_data().unpack()))
    with started(machine):
        equal(machine.can_send("hit", "asked"), True)
        machine.find("a").send_buffered(1, "hit", [2])
        machine.find("a").send_every(1, "hit", data={"n": 3})
        machine.tick(1)
    equal(seen, ["asked", [2], {"n": 3}])


def test_a_payload_equals_its_plain_value():
    def look(state, event, data):
        seen.extend([data == value, value == data, not data != value, data != "other",
                     data == GLib.Variant("(b)", (True,)) or data == state.get_event_data(),
                     repr(state.payload) == repr(value), isinstance(data, GLib.Variant)])

    state = GameFlow.CallbackState()
    state.set_event_func(look)
    with started(state):
        plain = ["left", 0, 1.5, b"a", (1, None), {"a": [1]}]
        for sent, value in [*zip(plain, plain),
                            (GLib.Variant("i", 7), 7), (GLib.Variant("as", ["a"]), ["a"])]:
            seen = []
            state.send("move", sent)
            equal((value, seen), (value, [True] * 7))

        state.set_event_func(lambda state, event, data: {"left": True}[data])
        equal((state.send("move", "left"), state.payload), (True, None))


def test_a_subclass_may_have_a_payload_name_and_context_of_its_own():
    box = Box()
    box.payload, box.name, box.context = 1, 2, 3
    equal((box.payload, box.name, box.context, box.get_context()), (1, 2, 3, None))


def test_writable_properties_are_attributes():
    machine, engine, run = make_machine("a"), GameFlow.Engine(), GameFlow.Run()
    with started(run):
        for owner, name, value, wrong in [
            (run, "paused", True, [1, "yes", None]), (machine, "enabled", False, [0]),
            (engine, "interval", 2, ["2", True]), (engine, "max_catch_up", 3, [1.5, True]),
            (machine, "initial", "a", [1]), (machine.declare("a", "a"), "label", "go", [1]),
            (machine, "history", GameFlow.History.DEEP, [[], 1, GameFlow.TransitionKind.PUSH]),
        ]:
            setattr(owner, name, value)
            for each in wrong:
                with raises(TypeError, f"{name} is a property"):
                    setattr(owner, name, each)
            equal((getattr(owner, name), owner.get_property(name)), (value, value))


def test_a_setter_takes_any_value_for_a_property_that_holds_any():
    class Model(GObject.Object):
        mode = GObject.Property()

    for value in ("editing", 5, [1], None, object()):
        model, state = Model(mode="before"), GameFlow.CallbackState()
        state.add_setter(model, "mode", value)
        with started(state):
            assert model.mode is value
        equal(model.mode, "before")


def test_setters_take_lists_and_large_numbers():
    class Row(GObject.Object):
        classes = GObject.Property(type=GObject.TYPE_STRV)
        position = GObject.Property(type=GObject.TYPE_UINT)
        offset = GObject.Property(type=GObject.TYPE_INT64)
        title = GObject.Property(type=str, default="untitled")

    row, state = Row(), GameFlow.CallbackState()
    wanted = {"classes": ["error"], "position": 2**32 - 1, "offset": -2**40, "title": None}
    row.classes = ["flat"]
    before = row.get_properties(*wanted)
    for name, value in wanted.items():
        state.add_setter(row, name, value)
    with started(state):
        equal(row.get_properties(*wanted), tuple(wanted.values()))
    equal(row.get_properties(*wanted), before)


class Box(GameFlow.State):
    def __init__(self, value="unset"):
        super().__init__()
        self.value = value

    def do_save_data(self):
        return self.value

    def do_restore_data(self, data):
        self.value = data


def save(root):
    with started(root):
        return root.save()


def test_saved_data_comes_back_as_it_was_given():
    for value in [
        None, False, 0, -2**63, 0.1, "", "é", b"", b"\0\xff", (), (1, None), [], [1, [2.5, b"a"]],
        {}, {"at": (1, 2), "bag": {"keys": ["red"]}}, GLib.Variant("d", 1), GLib.Variant("ai", [1]),
        [GLib.Variant("q", 7)],
    ]:
        box = Box()
        box.restore(save(Box(value)))
        box.stop()
        equal(repr(box.value), repr(value))


def test_a_subclass_extends_what_its_parent_saves():
    class Chest(Box):
        def do_save_data(self):
            return {**super().do_save_data(), "locked": True}

        def do_restore_data(self, data):
            self.locked = data.pop("locked")
            super().do_restore_data(data)

    chest = Chest()
    chest.restore(save(Chest({"gold": 3})))
    chest.stop()
    equal((chest.value, chest.locked), ({"gold": 3}, True))


def test_a_state_may_save_its_vars():
    class Purse(GameFlow.State):
        def do_save_data(self):
            return vars(self)

        def do_restore_data(self, data):
            self.restored = data

    purse, other = Purse(), Purse()
    purse.coins = 7
    purse.connect("entered", id)
    other.restore(save(purse))
    other.stop()
    equal(other.restored, {"coins": 7})


def test_a_callback_state_saves_plain_values():
    seen, state = [], GameFlow.CallbackState()
    state.set_save_data_func(lambda state, n: {"n": n}, 3)
    state.set_restore_data_func(lambda state, data: seen.append(data))
    state.restore(save(state))
    state.stop()
    equal(seen, [{"n": 3}])


def test_a_round_trip_through_bytes_goes_on_where_it_was():
    def build():
        machine = make_machine("a", "b", "c")
        machine.on_timeout("b", "c", 1)
        return machine

    with started(build()) as machine:
        machine.go_to("b")
        machine.tick(0.75)
        saved = machine.save().get_data()

    for form in (bytes, bytearray, memoryview, GLib.Bytes.new):
        machine = build()
        equal(machine.restore(form(saved)), True)
        equal(machine.save().get_data(), saved)
        machine.tick(0.25)
        equal(machine.get_current().get_name(), "c")
        machine.stop()

    with raises(GLib.Error) as caught:
        build().restore(saved[:-1])
    equal(caught.error.code, GameFlow.FlowError.DAMAGED)
    with raises(TypeError):
        build().restore("a path")


def test_save_raises_sooner_than_lose_data():
    class Faulty(Box):
        def do_save_data(self):
            raise KeyError("on purpose")

    with raises(KeyError, "on purpose"):
        save(Faulty())
    with raises(TypeError, "type set"):
        save(Box({1}))


def save_spawned():
    group = GameFlow.Group()
    with started(group):
        group.add("crate", Box({"gold": 3}))
        return group.save()


def test_missing_children_are_recreated():
    def recreate(*args):
        seen.append(args)
        return Box()

    seen, group = [], GameFlow.Group()
    group.restore(save_spawned(), recreate, "mine")
    equal((seen, group.find("crate").value), ([(group, "crate", {"gold": 3}, "mine")], {"gold": 3}))
    group.stop()


def test_a_function_that_builds_no_state_fails_the_restore():
    for built in ("crate", Box, GObject.Object()):
        with raises(TypeError, "must return a state"):
            GameFlow.Group().restore(save_spawned(), lambda *args: built)


class Swarm(GameFlow.Crowd):
    """Notes which agents were hit, and with what."""

    def __init__(self):
        chart = make_machine("idle")
        chart.on_event("idle", None, "hit").set_action(self.note)
        super().__init__(chart=chart)
        self.hits = []
        for _ in range(6):
            self.add()

    def note(self, idle):
        self.hits.append((sorted(idle.get_agents()), idle.get_event_data().unpack()))


def test_agents_go_in_as_any_row_of_integers():
    rows = [[1, 3], range(1, 4, 2), iter({1, 3}), memoryview(array.array("I", range(5)))[1::2],
            *(array.array(code, [1, 3]) for code in "BHiIlQ")]
    with started(Swarm()) as swarm:
        for row in rows:
            swarm.send_many(row, "hit", 7)
        swarm.send_many([], "hit", 7)
        swarm.send_bytes(array.array("I", [1, 3]).tobytes(), "hit", 7)
        swarm.send(2, "hit", "one")
    equal(swarm.hits, [([1, 3], 7)] * (len(rows) + 1) + [([2], "one")])


def test_an_event_with_no_agent_goes_to_all():
    with started(Swarm()) as swarm:
        swarm.send("hit", 1)
        swarm.send(event="hit", data=2)
        swarm.send(agent=4, event="hit", data=3)
    equal(swarm.hits, [(list(range(6)), 1), (list(range(6)), 2), ([4], 3)])


def test_agents_get_an_event_later_after_one_delay_or_one_each():
    chart, heard = make_machine("idle"), []
    chart.on_event("idle", None, "wake", action=lambda idle: heard.extend(idle.get_agents()))
    crowd = GameFlow.Crowd(chart=chart)
    for _ in range(3):
        crowd.add()

    with started(crowd):
        for args, first, second in [
            (([0, 2], 1, "wake"), [0, 2], []), ((range(2), [2, 1], "wake"), [1], [0]),
            (([1], array.array("d", [2]), "wake"), [], [1]), ((2, "wake"), [], [0, 1, 2]),
            (([1, 2], array.array("f", [1, 2]), "wake"), [1], [2]),
        ]:
            crowd.send_later(*args)
            for expected in (first, second):
                crowd.tick(1)
                equal(sorted(heard), expected)
                heard.clear()


def test_what_would_be_misread_as_agents_is_refused():
    with started(Swarm()) as swarm:
        for row, kind in [(b"\1\0\0\0", TypeError), ([1.5], TypeError), ([-1], OverflowError),
                          (array.array("q", [2**32 + 1]), OverflowError),
                          (memoryview(b"\1\0").cast("?"), TypeError)]:
            with raises(kind):
                swarm.send_many(row, "hit", 7)
        with raises(TypeError):
            swarm.send_bytes(array.array("q", [1]), "hit", 7)
    equal(swarm.hits, [])


def test_agents_index_numpy_arrays():
    try:
        import numpy
    except ImportError:
        raise harness.Skip("needs NumPy")

    def move(idle, delta):
        places[numpy.asarray(idle.get_agents())] += delta

    places, swarm = numpy.arange(6.0), Swarm()
    swarm.get_chart().find("idle").set_run_func(move)
    with started(swarm):
        swarm.tick(1)
        swarm.send_many(numpy.flatnonzero(places > 4), "hit", 7)
        swarm.send_many(numpy.arange(6, dtype=numpy.uint32)[::3], "hit", 8)
        swarm.send(places.argmin(), "hit", places.min())
        for row in (places > 4, numpy.zeros((2, 2), dtype=numpy.uint32)):
            with raises(TypeError, "flatnonzero"):
                swarm.send_many(row, "hit", 9)
    equal(swarm.hits, [([4, 5], 7), ([0, 3], 8), ([0], 1.0)])


harness.main(strictly(globals()))
