"""Guards, actions and hooks: how they are found, what is refused, and how they are labelled."""

import functools
import warnings

import harness
from harness import equal
from support import GameFlow, make_machine, raises, started, strictly
from gi.repository import GObject


async def refuse(*args):
    return False


def define(name, *bases, **members):
    return type(GameFlow.State)(name, bases, {"__module__": __name__, **members})


def is_loud(source):
    return True


def is_near(source):
    return True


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


def test_a_coroutine_behind_a_lambda_is_refused_by_name():
    for role in ("guard", "action"):
        machine = make_machine("a", "b")
        machine.on_event("a", "b", "go", **{role: lambda a: refuse()})
        with started(machine), raises(TypeError, f"refuse, from the function given to set_{role}"):
            machine.send("go")


def test_any_other_async_callback_is_refused_by_name():
    def steps(state):
        yield

    machine = make_machine("a")
    for words, give in [
        ("Hasty.do_enter is async", lambda: define("Hasty", GameFlow.State, do_enter=refuse)),
        ("Lazy.do_enter is a generator", lambda: define("Lazy", GameFlow.State, do_enter=steps)),
        ("refuse given to set_action", lambda: machine.on_event("a", None, "go", action=refuse)),
        ("refuse given to set_run_func", lambda: machine.find("a").set_run_func(func=refuse)),
        ("refuse given to defer", lambda: machine.defer(refuse)),
        ('refuse of "entered"', lambda: machine.connect("entered", refuse)),
    ]:
        with raises(TypeError, words):
            give()
    equal(list(machine.find("a").list_transitions()), [])


def test_a_next_state_that_is_no_state_is_refused_by_name():
    for wrong in ("b", False, 0):
        chooser = define("Chooser", GameFlow.Sequence, do_next_state=lambda *args: wrong)()
        chooser.add("a", GameFlow.CallbackState())
        with started(chooser), raises(TypeError, "Chooser.do_next_state: it must return a state"):
            chooser.find("a").complete()


def test_keywords_describe_a_transition():
    machine, log = make_machine("a", "b"), []
    for add, args in [(machine.on_event, ["go"]), (machine.on_timeout, [1]), (machine.declare, []),
                      (machine.on_condition, [is_near]), (machine.on_complete, []),
                      (machine.on_error, [])]:
        added = add("a", "b", *args, guard=is_loud, action=log.append, label="mine",
                    kind=GameFlow.TransitionKind.PUSH)
        equal((added.get_guarded(), added.label, added.kind),
              (True, "mine", GameFlow.TransitionKind.PUSH))
    with started(machine):
        machine.send("go")
        equal((log, machine.get_depth()), ([machine.find("a")], 2))

    for wrong in ({"kind": "push"}, {"gaurd": is_loud}, {"guard": True}):
        with raises(TypeError):
            machine.on_event("b", "a", "back", **wrong)
    equal(list(machine.find("b").list_transitions()), [])


class Falls:
    def do_run(self, delta):
        self.log.append("falls")


def test_a_hook_may_come_from_a_mixin_on_either_side():
    for bases in ((Falls, GameFlow.State), (GameFlow.State, Falls)):
        with started(define("Rock", *bases, log=[])()) as rock:
            rock.tick(1)
        equal(rock.log, ["falls"])


def test_hooks_follow_pythons_order_through_super():
    class Base(GameFlow.State):
        log = []

        def do_run(self, delta):
            super().do_run(delta)
            self.log.append("base")

    class Plain(Base):
        pass

    class Spins:
        def do_run(self, delta):
            super().do_run(delta)
            self.log.append("spins")

    class Spinning(Spins, Base):
        pass

    class Both(Plain, Spinning):
        pass

    with started(Both()) as both:
        both.tick(1)
    equal(both.log, ["base", "spins"])


def test_super_reaches_each_of_the_librarys_hooks():
    def chain(name):
        def hook(self, *args):
            called.add(name)
            return getattr(super(cls, self), name)(*args) or (name == "do_save_data" or None)
        return hook

    called = set()
    names = {name for name in dir(GameFlow.Machine) if name.startswith("do_")}
    names -= set(dir(GObject.Object))
    cls = define("Chained", GameFlow.Machine, **{name: chain(name) for name in names})
    machine, root = cls(), make_machine("b", initial="a")
    root.add("a", machine).add("step", GameFlow.CallbackState())
    with started(root):
        root.tick(1), root.send("go"), root.draw(None), root.push("b"), root.pop()
        root.restore(root.save())
        machine.find("step").complete()
    equal(called, names)


def test_a_method_with_a_hooks_name_gets_a_warning():
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")

        class Hero(GameFlow.State):
            def enter(self):
                pass

            def exit(self):
                pass

            def do_exit(self):
                self.exit()

        class Knight(Hero):
            pass

        class Load(GameFlow.AsyncState):
            work = refuse

    equal([str(each.message).split(" is no hook")[0] for each in seen], ["Hero.enter", "Load.work"])
    equal({(each.category, each.filename) for each in seen}, {(RuntimeWarning, __file__)})


def test_a_handler_is_found_by_its_function():
    state, log = GameFlow.CallbackState(), []
    state.connect("entered", log.append)
    state.connect("entered", is_loud, "unfit")
    equal((state.disconnect_by_func(is_loud), state.handler_block_by_func(log.append)), (1, 1))
    with started(state):
        state.handler_unblock_by_func(log.append)
        state.restart()
    equal(log, [state])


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


harness.main(strictly(globals()))
