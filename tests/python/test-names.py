"""Keyword arguments, and subclasses whose names GameFlow has too."""

import pydoc
import re

import harness
from harness import equal
from support import GameFlow, make_machine, started, strictly


def test_the_names_that_help_shows_are_keywords():
    machine = make_machine("a", "b")
    given = {"to": "b", "event": "go", "seconds": 1, "func": bool}
    for name in ("on_event", "on_timeout", "on_condition", "on_complete", "on_error", "declare"):
        method = getattr(machine, name)
        shown = re.findall(r"[(,] ?(\w+)(?=[:=])", pydoc.plain(pydoc.render_doc(method)))
        assert "from_" in shown, (name, shown)

        keywords = {key: given[key] for key in given.keys() & shown}
        transition = method(from_="a", **keywords)
        equal((transition.props.source, transition.props.target), tuple(machine))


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
