"""Checks that bindings can reach everything. Usage: test-gir.py GIR HEADER-FOLDER..."""

import re
import sys

import harness
import surface
from harness import equal

namespace = surface.read_gir(sys.argv[1])


def test_every_public_function_is_in_the_gir():
    known = {each.get(name) for each in namespace.iter()
             for name in ("c.identifier", "glib.get-type")}
    equal(set(re.findall(r"\b(game_\w+) \(", surface.read_headers(sys.argv[2:]))) - known, set())


def test_only_one_constructor_is_for_c_alone():
    equal([each.get("c.identifier", each.get("name")) for each in namespace.iter()
           if each.get("introspectable") == "0" and each.tag != "function-macro"],
          ["game_callback_state_new_with_funcs"])


def test_every_property_names_its_accessors():
    for each in namespace.iter("property"):
        name = each.get("name").replace("-", "_")
        settable = each.get("writable") and not each.get("construct-only")
        equal((each.get("getter"), each.get("setter")),
              (f"get_{name}", f"set_{name}" if settable else None))


harness.main(globals())
