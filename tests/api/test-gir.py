"""Checks that bindings can reach everything. Usage: test-gir.py GIR HEADER-FOLDER..."""

import re
import sys

import harness
import surface
from harness import equal

namespace = surface.read_gir(sys.argv[1])
headers = surface.read_headers(sys.argv[2:])
functions = set(re.findall(r"\b(game_\w+) \(", headers))

C_ONLY = {"game_async_state_new_full", "game_async_state_new_with_funcs",
          "game_callback_state_new_with_funcs", "game_state_add_setters",
          "game_state_call_with_task"}
C_ONLY_TYPES = {"FinishFunc", "WorkFunc"}


def test_every_public_function_is_in_the_gir():
    known = {each.get(name) for each in namespace.iter()
             for name in ("c.identifier", "glib.get-type")}
    equal(functions - known, set())


def test_only_the_known_functions_are_for_c_alone():
    hidden = {each.get("c.identifier", each.get("name")) for each in namespace.iter()
              if each.get("introspectable") == "0" and each.tag != "function-macro"}
    equal(hidden - C_ONLY_TYPES, C_ONLY & functions)


def test_every_property_names_its_accessors():
    for each in namespace.iter("property"):
        name = each.get("name").replace("-", "_")
        settable = each.get("writable") and not each.get("construct-only")
        equal((each.get("getter"), each.get("setter")),
              (f"get_{name}", f"set_{name}" if settable else None))


def read_since(element, parent):
    """A member of an enumeration may say it in its text, or be as old as its type."""
    since = element.get("version")
    if not since and element.tag == "member":
        said = re.search(r"Since:? (\d+\.\d+)", element.findtext("doc", ""))
        since = said[1] if said else parent.get("version")
    return since or "1.0"


def test_each_macro_names_the_same_version_as_the_doc_comment():
    declaration = r"(?:G_DECLARE_\w+ \(\w+,\s+(\w+)|[^;(#]*\b(game_\w+) \()"
    marked = {function or f"{prefix}_get_type": f"{major}.{minor}"
              for major, minor, prefix, function
              in re.findall(rf"^GAME_AVAILABLE_IN_(\d+)_(\d+)\s+{declaration}", headers, re.M)}

    documented = {}
    for _, element, parent in surface.walk(namespace):
        symbol = element.get("c.identifier", element.get("glib.get-type", ""))
        if symbol.startswith("game_"):
            documented[symbol] = read_since(element, parent)

    assert "game_state_start" in documented
    equal({symbol: (since, marked.get(symbol)) for symbol, since in documented.items()
           if marked.get(symbol) != since}, {})


harness.main(globals())
