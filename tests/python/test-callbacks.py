"""Guards, actions and hooks: what is refused, how they are labelled, and when they are freed."""

import functools
import gc
import warnings
import weakref

import harness
from harness import equal
from support import GameFlow, expecting, make_machine, raises, started, strictly


async def refuse(*args):
    return False


def is_loud(source):
    return True


def is_near(source):
    return True


def collect():
    for _ in range(3):
        gc.collect()


def test_an_async_guard_is_refused_at_once():
    class Asking:
        async def __call__(self, source):
            return False

    machine = make_machine("a", "b")
    go = machine.on_event("a", "b", "go")
    for guard in (refuse, functools.partial(refuse, 1), Asking()):
        with raises(TypeError, "is async"):
            go.set_guard(guard)
        with raises(TypeError, "is async"):
            machine.on_condition("a", "b", guard)
    equal((go.get_guarded(), list(machine.find("a").list_transitions())), (False, [go]))


def test_a_coroutine_behind_a_lambda_refuses_the_transition():
    machine = make_machine("a", "b")
    machine.on_event("a", "b", "go").set_guard(lambda a: refuse())
    with started(machine):
        with expecting(TypeError, "refuse is async"):
            machine.send("go")
        equal(machine.get_current().get_name(), "a")


def test_any_other_async_hook_gets_a_warning():
    machine = make_machine("a")
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")

        class Hasty(GameFlow.Machine):
            do_enter = do_next_state = do_download = refuse

        machine.on_event("a", None, "go").set_action(refuse)
        machine.find("a").set_run_func(func=refuse)

    equal([str(each.message).split(" is async")[0] for each in seen],
          ["Hasty.do_enter", "Hasty.do_next_state", "the function given to set_action",
           "the function given to set_run_func"])
    equal({(each.category, each.filename) for each in seen}, {(RuntimeWarning, __file__)})


def test_a_next_state_that_is_no_state_counts_as_no_opinion():
    class Chooser(GameFlow.Sequence):
        def do_next_state(self, completed):
            return "b"

    chooser = Chooser()
    chooser.add("a", GameFlow.CallbackState())
    with started(chooser):
        with expecting(TypeError, "Chooser.do_next_state must return a state or None, not 'b'"):
            chooser.find("a").complete()
        equal(chooser.get_is_complete(), True)


def test_user_data_comes_by_position_or_keyword():
    seen, machine = [], make_machine("a", "b")
    go = machine.on_event("a", "b", "go")
    go.set_guard(lambda a, *data: not seen.append(data), 1, 2)
    go.set_action(func=lambda a, *data: seen.append(data), user_data=(3, 4))
    machine.on_condition("b", "a", lambda b, *data: seen.append(data), None)
    with started(machine):
        machine.send("go")
        machine.tick(1)
    equal(seen, [(1, 2), ((3, 4),), (None,)])

    with raises(TypeError, "userdata"):
        go.set_guard(is_loud, userdata=1)
    with raises(TypeError):
        go.set_guard(True)
    equal(go.get_label(), None)


def test_functions_give_their_names_to_diagrams_and_traces():
    machine = make_machine("a", "b")
    machine.on_condition("a", "b", is_near)
    machine.on_event("b", "a", "noise").set_guard(functools.partial(is_loud))
    for diagram in (machine.to_dot(), machine.to_mermaid()):
        assert "is_near" in diagram and "noise if is_loud" in diagram, diagram

    details = []
    tracer = GameFlow.Tracer.new(machine)
    tracer.connect("step", lambda tracer, kind, state, detail: details.append(detail))
    with started(machine):
        machine.tick(1)
        machine.send("noise")
    assert {"is_near -> /b", "noise if is_loud -> /a"} <= set(details), details


def test_a_label_follows_the_guard_and_keeps_the_triggers_words():
    machine = make_machine("a", "b")
    for transition, plain, words in [
        (machine.on_event("a", "b", "go"), None, "go"),
        (machine.on_timeout("a", "b", 1.5), None, "after 1.5 s"),
        (machine.on_complete("a", "b"), None, "on complete"),
        (machine.on_error("a", "b"), None, "on error"),
        (machine.on_condition("a", "b", lambda a: True), None, "on condition"),
        (machine.on_condition("a", "b", is_near), "is_near", "is_near"),
    ]:
        assert words in machine.to_mermaid(), words
        for guard, label in [(is_loud, f"{words} if is_loud"), (lambda a: True, plain),
                             (is_near, f"{words} if is_near"), (None, plain)]:
            transition.set_guard(guard)
            equal(transition.get_label(), label)


def test_a_label_of_the_programs_own_stays():
    machine = make_machine("a", "b")
    for transition in (machine.on_event("a", "b", "go"), machine.on_condition("a", "b", is_near)):
        transition.set_label("mine")
        for guard in (is_loud, None):
            transition.set_guard(guard)
            equal(transition.get_label(), "mine")


class Enemy:
    def __init__(self):
        self.log = []
        self.brain = make_machine("alive")
        self.brain.add("dying", make_machine("falling", "dead"))
        self.brain.on_condition("alive", "dying", self.is_hit).set_action(self.cry)
        self.brain.on_event("dying/falling", "dying/dead", "land").set_guard(Enemy.may_land, self)

    def is_hit(self, source):
        return True

    def cry(self, source):
        self.log.append("cry")

    @staticmethod
    def may_land(source, enemy):
        enemy.log.append("land")
        return True


def live(brain):
    with started(brain):
        brain.tick(1)
        equal(brain.send("land"), True)


def test_owners_whose_methods_are_guards_are_collected():
    enemies = [Enemy() for _ in range(1000)]
    collect()
    for enemy in enemies:
        live(enemy.brain)
        equal(enemy.log, ["cry", "land"])

    owners = [weakref.ref(enemy) for enemy in enemies]
    brains = [enemy.brain.weak_ref() for enemy in enemies]
    del enemies, enemy
    collect()
    equal(sum(ref() is not None for ref in owners + brains), 0)


def test_a_machine_that_guards_itself_is_collected():
    class Door(GameFlow.Machine):
        def may_open(self, source):
            return True

    door = Door()
    door.add("shut", GameFlow.CallbackState())
    door.on_condition("shut", None, door.may_open)
    ref = door.weak_ref()
    del door
    collect()
    equal(ref(), None)


def test_a_machine_keeps_its_owner_for_as_long_as_it_can_run():
    enemy = Enemy()
    log, ref = enemy.log, enemy.brain.weak_ref()
    enemy.brain.start()
    del enemy
    collect()
    ref().tick(1)
    ref().stop()
    equal(log, ["cry"])

    group = GameFlow.Group()
    group.add("brain", Enemy().brain)
    collect()
    live(group)

    # A machine that outlives the tree that it was in.
    brain = group.find("brain")
    del group
    collect()
    live(brain)


def test_a_function_is_freed_when_its_transition_lets_go():
    def watch():
        def guard(source):
            return True
        go.set_guard(guard)
        return weakref.ref(guard)

    machine = make_machine("a", "b")
    go = machine.on_event("a", "b", "go")
    replaced, removed = watch(), watch()
    equal((replaced(), removed() is None), (None, False))

    machine.remove_transition(go)
    go = None
    collect()
    equal(removed(), None)


def test_destroy_frees_the_shapes_that_remain():
    enemy = Enemy()
    enemy.brain.find("alive").set_enter_func(enemy.cry)
    enemy.brain.find("dying").on_condition("dead", None, enemy.is_hit)
    enemy.brain.find("dying").owner = enemy
    enemy.brain.connect("entered", enemy.cry)
    live(enemy.brain)

    enemy.brain.destroy()
    ref = weakref.ref(enemy)
    del enemy
    collect()
    equal(ref(), None)


harness.main(strictly(globals()))
