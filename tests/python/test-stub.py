"""Holds the stub to the typelib and the overrides, and tries it. Usage: test-stub.py STUB"""

import ast
import importlib.util
import inspect
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import gi
import harness
from harness import equal
from support import GameFlow
from gi.repository import GObject

STUB = Path(sys.argv[1]).resolve()
SOURCE = Path(__file__).resolve().parents[2]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

# A program defines the one, and is refused the other.
ONLY_IN_STUB, NOT_IN_STUB = {"do_work"}, {"do_work_async", "parent_instance"}


def list_members(node):
    """Of overloads, it gives the first."""
    members = {}
    for each in node.body:
        if isinstance(each, (ast.ClassDef, *FUNCTIONS)):
            members.setdefault(each.name, each)
        elif isinstance(each, (ast.Assign, ast.AnnAssign)):
            members[(each.targets[0] if isinstance(each, ast.Assign) else each.target).id] = each
    return members


def public(names):
    return {name for name in names if not name.startswith("_")}


MODULE = list_members(ast.parse(STUB.read_text(encoding="utf-8")))
REAL = {name: getattr(GameFlow, name) for name in public(MODULE)}
CLASSES = {name: real for name, real in REAL.items()
           if isinstance(real, type) and issubclass(real, GObject.Object)}


def list_layers(cls):
    """The typelib's class, after its override if it has one."""
    return [base for base in cls.__mro__ if base.__name__ == cls.__name__]


def test_the_module_has_the_same_names():
    infos = gi.Repository.get_default().get_infos("GameFlow")
    names = {info.get_name() for info in infos
             if type(info).__name__ not in ("CallbackInfo", "StructInfo")}
    equal(public(MODULE), names | set(sys.modules["gi.overrides.GameFlow"].__all__))


def test_classes_have_the_same_bases_and_methods():
    for name, cls in CLASSES.items():
        layers = list_layers(cls)
        equal(MODULE[name].bases[0].id.lstrip("_"), layers[-1].__bases__[0].__name__)

        real = public(name for layer in layers for name in vars(layer)) - NOT_IN_STUB
        stubbed = public(list_members(MODULE[name])) - {"Props", "props"} - ONLY_IN_STUB
        equal((name, stubbed ^ real), (name, set()))

    equal([name for name in list_members(MODULE["_Object"])
           if name != "__gtype_name__" and not hasattr(GObject.Object, name)], [])


def list_real_parameters(method):
    method = inspect.unwrap(method)
    if inspect.isfunction(method):
        return [name for name, each in inspect.signature(method).parameters.items()
                if each.kind == each.POSITIONAL_OR_KEYWORD and name != "self"]
    return [name for each in method.get_arguments()
            if (name := each.get_name()) not in ("user_data", "destroy")]


def test_methods_have_the_same_parameters():
    for name, cls in CLASSES.items():
        for method, node in list_members(MODULE[name]).items():
            if method in public([method]) - ONLY_IN_STUB - {"props", "Props"}:
                real = getattr(cls, method)
                stubbed = [each.arg for each in node.args.posonlyargs + node.args.args][1:]
                equal((name, method, stubbed), (name, method, list_real_parameters(real)))
                equal(isinstance(node, ast.AsyncFunctionDef), inspect.iscoroutinefunction(real))
                assert ast.get_docstring(node), f"{name}.{method} has no docstring"


def test_constructors_and_props_have_the_properties():
    for name, cls in CLASSES.items():
        members = list_members(MODULE[name])
        specs = {spec.name.replace("-", "_"): spec for spec in cls.list_properties()}
        equal({each.arg for each in members["__init__"].args.kwonlyargs},
              {key for key, spec in specs.items() if spec.flags & GObject.ParamFlags.WRITABLE})
        equal(set(list_members(members["Props"])),
              {key for key, spec in specs.items() if spec.owner_type == cls.__gtype__})


def test_enums_have_the_same_values():
    enums = {name: real for name, real in REAL.items()
             if isinstance(real, type) and issubclass(real, int)}
    assert "Phase" in enums
    for name, real in enums.items():
        equal({key: node.value.value for key, node in list_members(MODULE[name]).items()
               if key.isupper()},
              {value.get_name().upper(): value.get_value() for value in real.__info__.get_values()})


def run_mypy(program):
    if not importlib.util.find_spec("mypy"):
        raise harness.Skip("needs mypy")

    with tempfile.TemporaryDirectory() as site:
        folder = Path(site, "gi-stubs", "repository")
        folder.mkdir(parents=True)
        shutil.copy(STUB, folder)
        for package in folder, folder.parent:
            shutil.copy(SOURCE / "lib/languages/python" / "open-package.pyi", package / "__init__.pyi")
        shutil.copytree(SOURCE / "lib/languages/python" / "gi", Path(site, "gi"))
        return harness.run(sys.executable, "-m", "mypy", "--strict", f"--cache-dir={os.devnull}",
                           program, status=1, env={**os.environ, "PYTHONPATH": site})


def test_mypy_finds_the_planted_mistakes_and_no_others():
    program = Path(__file__).with_name("typed-program.py")
    planted = {(str(number), match[1])
               for number, line in enumerate(program.read_text().splitlines(), 1)
               if (match := re.search(r"# wrong: (\S+)", line))}
    output = run_mypy(program)
    equal(set(re.findall(r"^\S+?:(\d+): error: .*\[([\w-]+)\]$", output, re.MULTILINE)), planted)


harness.main(globals())
