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
PYTHON = Path(__file__).resolve().parents[2] / "lib/languages/python"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

# A program defines the one, and is refused the other.
ONLY_IN_STUB, NOT_IN_STUB = {"do_work"}, {"do_work_async", "parent_instance"}
OVERLOADED = {("Crowd", "send"), ("Crowd", "send_later"), ("State", "call_async")}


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
        real -= set(dir(GObject.Object))
        stubbed = public(list_members(MODULE[name])) - {"Props", "props"} - ONLY_IN_STUB
        equal((name, stubbed ^ real), (name, set()))

    stand_in = list_members(ast.parse((PYTHON / "_GameFlowObject.pyi").read_text()))["_StandIn"]
    equal([name for name in list_members(stand_in)
           if name != "__gtype_name__" and not hasattr(GObject.Object, name)], [])


def list_real_parameters(method):
    method = inspect.unwrap(getattr(method, "__func__", method))
    if inspect.isfunction(method):
        return [name for name, each in inspect.signature(method).parameters.items()
                if each.kind == each.POSITIONAL_OR_KEYWORD and name not in ("self", "cls")]
    return [name for each in method.get_arguments()
            if (name := each.get_name()) not in ("user_data", "destroy")]


def test_methods_have_the_same_parameters():
    for name, cls in CLASSES.items():
        for method, node in list_members(MODULE[name]).items():
            is_plain = isinstance(node, FUNCTIONS) and (name, method) not in OVERLOADED
            if is_plain and method in public([method]) - ONLY_IN_STUB - {"props"}:
                real = getattr(cls, method)
                stubbed = [each.arg for each in node.args.posonlyargs + node.args.args][1:]
                equal((name, method, stubbed), (name, method, list_real_parameters(real)))
                equal(isinstance(node, ast.AsyncFunctionDef), inspect.iscoroutinefunction(real))
                assert ast.get_docstring(node), f"{name}.{method} has no docstring"


def test_every_method_that_takes_a_function_is_overridden():
    for name, cls in CLASSES.items():
        for method, node in list_members(MODULE[name]).items():
            if isinstance(node, FUNCTIONS) and "func" in [each.arg for each in node.args.args]:
                assert cls.__module__ == "gi.overrides.GameFlow" and method in vars(cls), method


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


def run_mypy(program, *others):
    """`others` are the files of another folder, which comes later in the search."""
    if not importlib.util.find_spec("mypy"):
        raise harness.Skip("needs mypy")

    with tempfile.TemporaryDirectory() as site, tempfile.TemporaryDirectory() as other_site:
        folder = Path(site, "gi-stubs", "repository")
        folder.mkdir(parents=True)
        shutil.copy(STUB, folder)
        shutil.copy(PYTHON / "_GameFlowObject.pyi", folder)
        shutil.copy(PYTHON / "open-package.pyi", folder / "__init__.pyi")
        for name, text in others:
            Path(other_site, name).parent.mkdir(parents=True, exist_ok=True)
            Path(other_site, name).write_text(text)
        return harness.run(sys.executable, "-m", "mypy", "--strict", f"--cache-dir={os.devnull}",
                           program, status=1,
                           env={**os.environ, "PYTHONPATH": os.pathsep.join([site, other_site])})


def assert_finds_the_planted(program, *others):
    planted = {(str(number), match[1])
               for number, line in enumerate(program.read_text().splitlines(), 1)
               if (match := re.search(r"# wrong: (\S+)", line))}
    output = run_mypy(program, *others)
    equal(set(re.findall(r"^\S+?:(\d+): error: .*\[([\w-]+)\]$", output, re.MULTILINE)), planted)


def test_mypy_finds_the_planted_mistakes_and_no_others():
    assert_finds_the_planted(Path(__file__).with_name("typed-program.py"))


def test_with_pygobjects_stubs_a_state_is_an_object_and_theirs_count():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "program.py")
        program.write_text("import gi\n"
                           "from gi.repository import GameFlow, GObject\n"
                           "gi.require_version(1, '1')  # wrong: arg-type\n"
                           "state: GObject.Object = GameFlow.Machine()\n"
                           "GameFlow.Machine().theirs(1)  # wrong: call-arg\n"
                           "GameFlow.Machine().compleet()  # wrong: attr-defined\n")
        assert_finds_the_planted(
            program,
            ("gi-stubs/__init__.pyi", "def require_version(name: str, version: str) -> None: ..."),
            ("gi-stubs/repository/__init__.pyi", ""),
            ("gi-stubs/repository/GObject.pyi", "class Object:\n    def theirs(self) -> None: ..."))


harness.main(globals())
