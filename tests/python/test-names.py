"""Keyword arguments, and mixins whose names GameFlow has too. Usage: test-names.py NAMES-OF-1.0"""

import pydoc
import re
import sys
from pathlib import Path

import harness
from harness import equal
from support import GameFlow, make_machine, raises, started, strictly
from gi.repository import GObject

CLASSES_OF_1_0 = ["State", "Group", "Machine", "Sequence", "Run", "Engine"]


def test_the_names_that_help_shows_are_keywords():
    machine = make_machine("a", "b")
    given = {"to": "b", "event": "go", "seconds": 1, "func": bool}
    for name in ("on_event", "on_timeout", "on_condition", "on_complete", "on_error", "declare"):
        method = getattr(machine, name)
        shown = re.findall(r"[(,] ?(\w+)(?=[:=])", pydoc.plain(pydoc.render_doc(method)))
        assert "from_" in shown, (name, shown)

        keywords = {key: given[key] for key in given.keys() & shown}
        for source in ("from_", "from"):
            transition = method(**{source: "a"}, **keywords)
            equal((transition.props.source, transition.props.target), tuple(machine))
        with raises(TypeError):
            method(**{"from": "a", "from_": "b"}, **keywords)


def list_added_names(cls):
    old = re.findall(r"^(virtual-)?\w+ (\w+)\.(\w+)$", Path(sys.argv[1]).read_text(), re.MULTILINE)
    ancestors = {base.__name__ for base in cls.__mro__}
    names = {f"do_{name}" if hook else name for hook, owner, name in old if owner in ancestors}
    names |= {"parent_instance", *dir(GObject.Object)}
    return {name for name in dir(cls) if name[0] != "_"} - names


def test_a_mixin_wins_every_name_that_is_newer_than_1_0():
    for cls in (getattr(GameFlow, name) for name in CLASSES_OF_1_0):
        added = list_added_names(cls)
        assert {"save", "fail", "destroy", "supervise", "do_save_data"} <= added

        mixin = type("Mixin", (), {name: lambda self, name=name: name for name in added})
        state = type(cls)(f"Mixed{cls.__name__}", (cls, mixin), {"__module__": __name__})()
        equal({getattr(state, name)() for name in added}, added)


class Document:
    fail = False

    def save(self):
        return "document"

    def start(self):
        raise AssertionError("a name of 1.0 is the library's, as ever")

    @property
    def destroy(self):
        return self.doomed

    @destroy.setter
    def destroy(self, value):
        self.doomed = value


def test_a_mixin_is_reached_through_super_and_its_property_is_set():
    class Page(GameFlow.State, Document):
        def save(self):
            return f"page of a {super().save()}"

    page = Page()
    page.destroy = True
    equal((page.save(), page.fail, page.doomed, page.destroy),
          ("page of a document", False, True, True))
    with started(page):
        assert GameFlow.State.save(page).get_size() > 0


def test_a_mixin_may_itself_be_a_state():
    class Logging(GameFlow.State):
        def on_error(self):
            return "logged"

    class Flow(GameFlow.Machine, Logging):
        pass

    equal(Flow().on_error(), "logged")


def test_the_overrides_do_not_call_a_subclasss_namesakes():
    class Odd(GameFlow.Machine):
        get_root = get_error = fail_literal = dup_path = None

        def __getattr__(self, name):
            raise AssertionError(name)

    odd = Odd()
    odd.add("a", GameFlow.CallbackState())
    odd.add("b", GameFlow.CallbackState())
    odd.on_error("a", "b").set_guard(lambda a: True)
    with started(odd):
        odd.find("a").fail(KeyError())
        equal(odd.get_current().get_name(), "b")


harness.main(strictly(globals()))
