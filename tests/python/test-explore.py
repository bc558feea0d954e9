"""GameFlow.explore(), and the explorer's functions."""

import gc

import harness
from harness import equal
from support import GameFlow, GLib, make_machine, raises, strictly, throw
from gi.repository import GObject

EDITOR = """editor {
  clean { on edit -> changed => edit; on close -> closed; }
  changed { on edit => edit; after 2s -> writing; }
  writing { enter => begin; work => write; on edit %s; done -> clean => wrote; catch -> changed; }
  closed { terminal: true; }
}"""


class Editor(GObject.Object):
    is_dirty = GObject.Property(type=bool, default=False)
    is_lost = GObject.Property(type=bool, default=False)

    def __init__(self, chart):
        super().__init__()
        self.flow = chart.build(self)

    def edit(self, state):
        self.is_dirty = True

    def begin(self, state):
        self.is_dirty = False

    def wrote(self, state):
        self.is_lost = self.is_dirty

    async def write(self, state):
        raise AssertionError("the explorer starts no work")


def nothing_is_lost(editor):
    return not editor.is_lost


def builder(on_edit):
    chart = GameFlow.Chart.new_from_string(EDITOR % on_edit)
    return lambda: Editor(chart)


def test_a_race_is_an_assertion_error_with_its_moves():
    with raises(AssertionError, '"nothing is lost" does not hold after 4 moves') as caught:
        GameFlow.explore(builder("=> edit"), invariants=[nothing_is_lost])
    equal([line.strip() for line in str(caught.error).splitlines()[1:5]],
          ["send edit", "wait 2 s", "send edit", "reply /writing"])


def test_the_mended_program_passes():
    explorer = GameFlow.explore(
        builder("-> changed => edit"), invariants=[nothing_is_lost],
        goals={"it can close": lambda editor: editor.flow.find("closed").get_active()})
    assert explorer.get_n_configurations() > 4
    equal(explorer.list_untaken(), [])


def make_lock():
    lock = make_machine("shut", "open")
    lock.on_event("shut", "open", "code", guard=lambda shut: shut.payload == 1234)
    return lock


def stays_shut(lock):
    return lock.find("shut").get_active()


def test_events_take_payloads_and_may_be_ignored():
    GameFlow.explore(make_lock, invariants=[stays_shut])
    with raises(AssertionError, "stays shut"):
        GameFlow.explore(make_lock, events=[("code", 1234)], invariants=[stays_shut])

    explorer = GameFlow.explore(builder("=> edit"), ignore=["edit"], invariants=[nothing_is_lost])
    equal(explorer.get_n_configurations(), 2)
    with raises(TypeError, "lists"):
        GameFlow.explore(make_lock, events="code")


def test_a_move_that_returns_nothing_has_been_made():
    def force(lock):
        lock.go_to("open")

    with raises(AssertionError, "force"):
        GameFlow.explore(make_lock, moves=[force], invariants=[stays_shut])


def test_an_exception_in_the_tree_is_the_faults_cause():
    def build():
        lock = make_lock()
        lock.on_event("shut", None, "kick", action=throw(planted))
        return lock

    planted = KeyError("jammed")
    with raises(AssertionError, "KeyError: 'jammed'") as caught:
        GameFlow.explore(build)
    assert caught.error.__cause__ is planted


def test_an_exception_in_the_tests_own_function_ends_the_search():
    for planted in (KeyError(), KeyboardInterrupt(), GLib.Error("mine")):
        for role in ("invariants", "goals", "moves"):
            with raises(BaseException) as caught:
                GameFlow.explore(builder("=> edit"), **{role: [throw(planted)]})
            assert caught.error is planted, role
        with raises(BaseException) as caught:
            GameFlow.explore(throw(planted))
        assert caught.error is planted

    with raises(TypeError, "must return a root"):
        GameFlow.explore(lambda: "lock")


def test_ctrl_c_in_a_hook_ends_the_search():
    def build():
        lock = make_lock()
        lock.on_event("shut", None, "kick", action=throw(KeyboardInterrupt()))
        return lock

    with raises(KeyboardInterrupt):
        GameFlow.explore(build)


def test_a_coroutine_that_cannot_run_is_no_pass():
    with raises(RuntimeError, "cannot run a coroutine"):
        GameFlow.explore(builder("-> changed => edit"), run_work=True)


def test_a_search_leaves_no_program_behind():
    def build():
        editor = make()
        refs.extend([editor.weak_ref(), editor.flow.weak_ref()])
        return editor

    refs, make = [], builder("-> changed => edit")
    GameFlow.explore(build)
    gc.collect(), gc.collect()
    equal(sum(ref() is not None for ref in refs), 0)


harness.main(strictly(globals()))
