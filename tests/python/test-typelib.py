"""GameFlow from Python, in code written for the bare typelib.

It is run twice, with the overrides and with --bare, since they must make no difference to it.
"""

import contextlib
import gc
import sys
import threading

import gi
import harness
from harness import equal

BARE = "--bare" in sys.argv
if BARE:
    sys.modules["gi.overrides.GameFlow"] = None

gi.require_version("GameFlow", "1")
from gi.repository import GameFlow, Gio, GLib, GObject  # noqa: E402

log = []


def logged():
    text = " ".join(log)
    log.clear()
    return text


class Probe(GameFlow.State):
    """Overrides every hook, and chains up from each."""

    def note(self, text):
        log.append(f"{self.get_name()}.{text}")

    def do_enter(self):
        self.note("enter")
        GameFlow.State.do_enter(self)

    def do_run(self, delta):
        self.note(f"run({delta})")
        GameFlow.State.do_run(self, delta)

    def do_exit(self):
        self.note("exit")
        GameFlow.State.do_exit(self)

    def do_completed(self):
        self.note("completed")
        GameFlow.State.do_completed(self)

    def do_suspend(self):
        self.note("suspend")
        GameFlow.State.do_suspend(self)

    def do_resume(self):
        self.note("resume")
        GameFlow.State.do_resume(self)

    def do_handle_event(self, event, data):
        self.note(f"{event}({'' if data is None else data.unpack()})")
        return GameFlow.State.do_handle_event(self, event, data) or event == "mine"

    def do_draw(self, canvas):
        self.note(f"draw({canvas.get_name() if canvas else ''})")
        GameFlow.State.do_draw(self, canvas)

    def do_draw_after(self, canvas):
        self.note(f"draw_after({canvas.get_name() if canvas else ''})")
        GameFlow.State.do_draw_after(self, canvas)


class Chooser(GameFlow.Machine):
    def do_enter(self):
        log.append("root.enter")
        GameFlow.Machine.do_enter(self)

    def do_next_state(self, completed):
        log.append(f"root.next_state({completed.get_name()})")
        if completed.get_name() == "a":
            return self.find("c")
        return GameFlow.Machine.do_next_state(self, completed)


class Counter(Probe):
    score = GObject.Property(type=int)

    @GObject.Signal
    def scored(self, score: int):
        pass

    def __init__(self):
        super().__init__()
        self.step = 10

    def do_run(self, delta):
        super().do_run(delta)
        self.score += self.step
        self.emit("scored", self.score)


def build(root=None, a=None):
    root = root or GameFlow.Machine()
    root.add("a", a or Probe())
    root.add("b", Probe())
    root.add("c", Probe())
    return root


@contextlib.contextmanager
def started(root):
    root.start()
    log.clear()
    try:
        yield root
    finally:
        root.stop()
        log.clear()


def test_overrides_are_there_or_not():
    equal(GameFlow.State.__module__, f"gi.{'repository' if BARE else 'overrides'}.GameFlow")


def test_every_hook_is_called_and_chains_up():
    root = build(Chooser())
    root.start()
    root.tick(0.5)
    root.draw(Gio.SimpleAction(name="canvas"))
    root.draw(None)
    equal(logged(), "root.enter a.enter a.run(0.5) a.draw(canvas) a.draw_after(canvas) "
                    "a.draw() a.draw_after()")

    equal(root.send("mine", GLib.Variant("i", 7)), True)
    equal(root.send(event="other", data=None), False)
    root.push("b")
    root.pop()
    equal(logged(), "a.mine(7) a.other() a.suspend b.enter b.exit a.resume")

    root.get_current().complete()
    root.get_current().complete()
    equal(logged(), "a.completed root.next_state(a) a.exit c.enter "
                    "c.completed root.next_state(c) c.exit")
    equal(root.get_active(), False)


def test_guards_and_actions_read_the_payload():
    root = build()
    noise = root.on_event("a", "b", "noise")
    noise.set_guard(lambda source, least: source.get_event_data().get_double() > least, 1)
    noise.set_action(lambda source: source.note(f"heard({source.get_event()})"))

    with started(root):
        equal(root.send("noise", GLib.Variant("d", 0.5)), False)
        equal(root.send("noise", GLib.Variant("d", 3.5)), True)
        equal(logged(), "a.noise(0.5) a.noise(3.5) a.exit a.heard(noise) b.enter")
        equal((noise.props.count, noise.props.target), (1, root.find("b")))


def test_time_drives_conditions_timeouts_and_delayed_events():
    root = build()
    root.on_condition("a", "b", lambda source: source.get_ticks() == 1)
    root.on_timeout("b", "c", 0.5).set_kind(GameFlow.TransitionKind.PUSH)

    with started(root):
        root.tick(0.5)
        root.find("b").send_later(0.25, "late", GLib.Variant("i", 7))
        root.tick(0.5)
        equal(logged(), "a.run(0.5) a.exit b.enter b.run(0.5) b.late(7) b.suspend c.enter")


def test_signals_and_properties():
    world = Gio.SimpleAction(name="world")
    root = build(GameFlow.Machine(context=world, history=GameFlow.History.DEEP), Counter())
    a = root.find("a")
    for name in ("entered", "exited", "completed", "notify::score"):
        a.connect(name, lambda *args, name=name: log.append(name))
    a.connect("scored", lambda state, score: log.append(f"scored({score})"))
    a.send_on_signal(world, "notify::enabled", "mine")
    root.on_complete("a", "b")

    root.start()
    cancellable = a.get_cancellable()
    root.tick(0.5)
    world.props.enabled = False
    equal(logged(), "a.enter entered a.run(0.5) notify::score scored(10) a.mine(False)")
    equal((a.props.active, a.props.ticks, a.props.elapsed, a.props.parent), (True, 1, 0.5, root))
    equal((a.props.context, a.find_context(Gio.SimpleAction)), (world, world))
    equal((root.props.history, root.observe_children().get_item(0)), (GameFlow.History.DEEP, a))

    a.complete()
    root.stop()
    equal(logged(), "a.completed completed a.exit exited b.enter b.exit")
    equal((a.props.is_complete, cancellable.is_cancelled()), (True, True))


def test_callback_state():
    state = GameFlow.CallbackState()
    state.set_enter_func(lambda state: log.append("enter"))
    state.set_run_func(lambda state, delta: log.append(f"run({delta})"))
    state.set_event_func(lambda state, event, data: data.get_int32() == 7)
    state.set_draw_func(lambda state, canvas: log.append("draw"))
    state.set_exit_func(lambda state: log.append("exit"))

    state.start()
    state.tick(0.5)
    equal(state.send("number", GLib.Variant("i", 7)), True)
    state.draw(None)
    state.stop()
    equal(logged(), "enter run(0.5) draw exit")


def test_a_state_may_be_a_list_model():
    class Inventory(GameFlow.Group, Gio.ListModel):
        item = GObject.Object()

        def do_get_n_items(self):
            return 1

        def do_get_item(self, position):
            return self.item

    equal(list(Inventory()), [Inventory.item])


def test_engine_plays_until_a_thread_posts():
    class Game(GameFlow.Engine):
        def do_enter(self):
            threading.Thread(target=self.post, args=("mine", GLib.Variant("i", 7))).start()

        def do_handle_event(self, event, data):
            log.append(f"{event}({data.unpack()})")
            self.stop()
            return True

    engine = Game(time_scale=0)
    engine.play()
    equal(logged(), "mine(7)")


def test_the_tree_alone_keeps_its_states():
    root = build(a=Counter())
    root.find("a").step = 21
    root.on_condition("a", "b", lambda a: a.score == 42).set_action(lambda a: a.note("won"))
    root.start()
    weak = root.weak_ref()
    del root

    for _ in range(2):
        gc.collect()
        weak().tick(0.5)
    weak().stop()
    equal(logged(), "a.enter a.run(0.5) a.run(0.5) a.exit a.won b.enter b.exit")


def test_a_stopped_and_dropped_tree_is_freed():
    def play():
        root = build(Chooser(context=GObject.Object()), Counter())
        transition = root.on_event("a", "b", "next")
        transition.set_guard(lambda source: True)
        with started(root):
            root.tick(0.5)
            root.send("next", None)
        parts = (root, root.get_context(), transition, *root.observe_children())
        return [part.weak_ref() for part in parts]

    weak = play()
    for _ in range(3):
        gc.collect()
    equal([ref() for ref in weak], [None] * 6)


def test_check_diagrams_and_tracer():
    root = build()
    root.on_event("a", "b", "next")
    root.on_event("b", "a", "next")

    problem = root.check().get_item(0)
    equal((problem.props.kind, problem.props.state),
          (GameFlow.ProblemKind.UNREACHABLE, root.find("c")))
    assert "digraph" in root.to_dot() and "stateDiagram" in root.to_mermaid()

    steps = []
    with started(root):
        tracer = GameFlow.Tracer.new(root)
        tracer.connect("step", lambda tracer, kind, state, detail: steps.append((kind, state)))
        root.go_to("b")
        equal(steps[-1], (GameFlow.StepKind.ENTER, root.find("b")))


harness.main(globals())
