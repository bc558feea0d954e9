"""What the collector frees, and what it must leave alone."""

import ctypes
import gc
import signal
import sys
import threading
import weakref

import harness
from harness import equal
from support import GameFlow, make_machine, raises, started, strictly
from gi.repository import Gio, GObject

signal.signal(signal.SIGINT, signal.default_int_handler)


def collect():
    for _ in range(2):
        gc.collect()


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
    enemy.brain.find("alive").set_exit_func(lambda alive: None)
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


class Owner(GObject.Object):
    def __init__(self):
        super().__init__()
        self.brain = make_machine("idle")
        self.inner = self.brain.add("busy", make_machine("first", "second"))

    def method(self, *args):
        return True

    def fail(self, *args):
        raise KeyError


def fail_inside(owner):
    owner.inner.connect("entered", owner.fail)
    owner.brain.on_error("busy", "idle")


def add_crowd(owner):
    chart = make_machine("idle")
    chart.find("idle").set_run_func(owner.method)
    owner.inner.add("crowd", GameFlow.Crowd(chart=chart))


TIES = {
    "a function": lambda owner: owner.inner.find("first").set_run_func(owner.method),
    "user data": lambda owner: owner.inner.find("first").set_exit_func(Owner.method, owner),
    "an inner guard": lambda owner: owner.inner.on_event("first", None, "go", guard=owner.method),
    "a handler": lambda owner: owner.inner.find("first").connect("exited", owner.method),
    "the root's handler": lambda owner: owner.brain.connect("notify", owner.method),
    "a transition's handler":
        lambda owner: owner.inner.declare("first", "second").connect("notify", owner.method),
    "an attribute": lambda owner: setattr(owner.inner.find("first"), "owner", owner),
    "an attribute in a list": lambda owner: setattr(owner.inner, "all", [{"brain": owner.brain}]),
    "the root's context": lambda owner: owner.brain.set_context(owner),
    "a child's context": lambda owner: setattr(owner.inner.props, "context", owner),
    "a context twice":
        lambda owner: [each.set_context(owner) for each in (owner.brain, owner.inner)],
    "the root as a context": lambda owner: owner.inner.find("first").set_context(owner.brain),
    "a traceback": fail_inside,
    "a crowd's chart": add_crowd,
}


def make_tied(*ties):
    owner = Owner()
    for tie in ties:
        tie(owner)
    with started(owner.brain):
        owner.brain.go_to("busy")
    return owner


def test_a_stopped_tree_is_collected_whatever_ties_it():
    for name, ties in [*((name, [tie]) for name, tie in TIES.items()), ("all", TIES.values())]:
        owner = make_tied(*ties)
        refs = [each.weak_ref() for each in (owner, owner.brain, owner.inner, *owner.inner)]
        collect()
        equal((name, [ref() is None for ref in refs]), (name, [False] * len(refs)))
        del owner
        collect()
        equal((name, [ref() for ref in refs]), (name, [None] * len(refs)))


class Idle(GameFlow.State):
    def __init__(self, owner):
        super().__init__()
        self.owner = owner


class Slime(GameFlow.Machine):
    def __init__(self):
        super().__init__()
        self.health = 3
        self.add("idle", Idle(self))


def test_children_that_hold_their_machine_go_with_it():
    for drop in (lambda level: level.remove_all(), lambda level: level.stop()):
        level = GameFlow.Group()
        level.start()
        refs = [level.add(None, Slime()).weak_ref() for _ in range(100)]
        drop(level)
        del level
        collect()
        equal(sum(ref() is not None for ref in refs), 0)


def test_whoever_holds_a_part_keeps_all_that_it_leads_to():
    store = Gio.ListStore()
    for keep, find in [
        (lambda slime: slime.find("idle"), lambda idle: idle.owner),
        (lambda slime: vars(slime.find("idle")), lambda attributes: attributes["owner"]),
        (lambda slime: store.insert(0, slime.find("idle")), lambda _: store[0].owner),
        (lambda slime: store.insert(0, slime), lambda _: store[0]),
        (lambda slime: GameFlow.CallbackState(context=slime), lambda state: state.get_context()),
    ]:
        kept = keep(Slime())
        collect()
        slime = find(kept)
        equal((vars(slime)["health"], vars(slime.find("idle"))), (3, {"owner": slime}))


def test_a_child_that_is_kept_outlives_its_tree_whole():
    slime = Slime()
    kept, ref = slime.add("kept", Idle("mine")), slime.weak_ref()
    del slime
    collect()
    equal((ref(), kept.owner, kept.get_parent()), (None, "mine", None))


def test_a_context_that_c_also_holds_stays():
    store, owner = Gio.ListStore(), make_tied(TIES["the root's context"])
    store.append(owner)
    del owner
    collect()
    equal(store[0].inner.get_context(), store[0])


def test_collections_leave_the_counts_and_attributes_as_they_were():
    slime = Slime()
    idle = slime.find("idle")

    def look():
        return [(sys.getrefcount(each), sys.getrefcount(vars(each)), list(vars(each)))
                for each in (slime, idle)]

    before = look()
    collect()
    equal(look(), before)


def test_a_finalizer_may_take_a_live_tree_apart_during_a_collection():
    class Wrecker:
        def __del__(self):
            level.remove_all()

    level = GameFlow.Group()
    refs = [level.add(None, Idle(None)).weak_ref() for _ in range(100)]
    wrecker = Wrecker()
    wrecker.cycle = wrecker
    del wrecker
    collect()
    equal(sum(ref() is not None for ref in refs), 0)


def test_threads_may_use_their_own_trees_during_collections():
    def work():
        while not done.is_set():
            level = GameFlow.Group()
            slimes = [level.add(None, Slime()) for _ in range(5)]
            with started(level):
                level.remove(slimes.pop())
            healths.update(slime.find("idle").owner.health for slime in slimes)
            level.remove_all()

    done, healths = threading.Event(), set()
    threads = [threading.Thread(target=work) for _ in range(2)]
    for thread in threads:
        thread.start()
    for _ in range(30):
        gc.collect()
    done.set()
    for thread in threads:
        thread.join()
    equal(healths, {3})


def test_a_ctrl_c_during_a_collection_is_not_lost():
    interrupt = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyErr_SetInterrupt", ctypes.pythonapi))
    slime, ref, garbage = Slime(), Slime().weak_ref(), Idle(None)
    garbage.owner = garbage
    watch = weakref.ref(garbage, interrupt)
    with raises(KeyboardInterrupt):
        del garbage
        collect()
    collect()
    equal((watch(), ref(), vars(slime.find("idle"))), (None, None, {"owner": slime}))


harness.main(strictly(globals()))
