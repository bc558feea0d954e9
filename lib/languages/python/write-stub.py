"""Writes GameFlow.pyi. Usage: write-stub.py GIR TEMPLATE OUTPUT"""

from __future__ import annotations

import ast
import keyword
import re
import sys
import textwrap
from pathlib import Path
from typing import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

TYPES = {
    "none": "None", "gboolean": "bool", "gdouble": "float", "utf8": "str",
    "gint": "int", "guint": "int", "guint64": "int", "GLib.Quark": "int",
    "gpointer": "Any", "GObject.Object": "Any", "GObject.Value": "object",
}
# What the overrides take besides the GIR's type.
ARGUMENT_TYPES = {"GLib.Variant": "_Plain", "GLib.Bytes": "GLib.Bytes | bytes"}
# Getters of which a caller knows, by where it stands, whether they give None.
SELDOM_NONE = {"get_cancellable", "get_crowd", "get_engine", "get_error", "get_event_data",
               "get_parent"}
TAKING_SAVED_DATA = {"RecreateFunc", "RestoreDataFunc"}
REFUSED_HOOKS = {"work_async"}
NOT_ATTRIBUTES = {"name", "context"}
# Of each method that adds a transition.
TRANSITION_KEYWORDS = [
    "guard: Callable[[Any], object] | None = ...", "action: Callable[[Any], object] | None = ...",
    "watch: tuple[Any, str] | list[tuple[Any, str]] = ...", "duration: float = ...",
    "repeats: bool = ...", "error: GLib.Error | None = ...", "kind: TransitionKind = ...",
    "label: str | None = ...",
]


def read_gir(path: str) -> Element:
    text = Path(path).read_text(encoding="utf-8")
    return ElementTree.fromstring(re.sub(r' xmlns="[^"]*"', "", text, count=1))[-1]


def find_all(parent: Element, tag: str) -> list[Element]:
    return [each for each in parent.findall(tag) if each.get("introspectable") != "0"]


def spell(element: Element) -> str:
    name = element.attrib["name"].replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


def find_type_name(value: Element) -> str:
    return next(value.iter("type")).attrib["name"]


def is_settable(prop: Element) -> bool:
    return bool(prop.get("writable")) and not prop.get("construct-only")


def indent(lines: list[str]) -> list[str]:
    return textwrap.indent("\n".join(lines), "    ").splitlines()


def write_doc(element: Element) -> list[str]:
    text = element.findtext("doc", "")
    text = re.sub(r"\[vfunc@(\w+)\.(\w+)\]", r"`\1.do_\2`", text)
    text = re.sub(r"\[\w+@([^]]+)\]", r"`\1`", text)
    text = re.sub(r"\[([^]]+)\]\([\w-]+\.html[^)]*\)", r'"\1" in the manual', text)
    text = re.sub(r"(?<!\w)@(\w+)", r"`\1`", text)
    for in_c, in_python in {"%TRUE": "True", "%FALSE": "False", "%NULL": "None"}.items():
        text = text.replace(in_c, in_python)
    text = text.replace("\\", "\\\\").replace('"""', r'\"\"\"')

    if not text:
        return []
    return f'"""{text}\n"""'.splitlines() if "\n" in text or text[-1] == '"' else [f'"""{text}"""']


def write_def(head: str, element: Element) -> list[str]:
    return [f"{head}:", *indent(write_doc(element) or ["..."])]


class Writer:
    def __init__(self, namespace: Element) -> None:
        self.namespace = namespace
        self.classes = {spell(each): each for each in find_all(namespace, "class")}
        self.callbacks = {spell(each): each for each in namespace.findall("callback")}

    def write_type(self, value: Element, none: str = "None") -> str:
        name = find_type_name(value)
        text = TYPES.get(name, name)
        is_nullable = value.get("nullable") and text not in ("Any", "object")
        return f"{text} | {none}" if is_nullable else text

    def write_callback(self, name: str, with_user_data: bool) -> str:
        if name == "Gio.AsyncReadyCallback":
            arguments, result = ["Any", "Gio.AsyncResult"], "object"
        else:
            callback = self.callbacks[name]
            # Only the caller knows the state's class.
            arguments = ["Any", *map(self.write_type, callback.findall("*/parameter")[1:-1])]
            if name in TAKING_SAVED_DATA:
                arguments[-1] = "Any"
            result = self.write_type(callback.findall("return-value")[0])
            result = {"None": "object", "GLib.Variant | None": "_Plain"}.get(result, result)

        taken = "..." if with_user_data else f"[{', '.join(arguments)}]"
        return f"Callable[{taken}, {result}]"

    def write_parameters(self, function: Element, with_user_data: bool) -> list[str]:
        parameters = function.findall("parameters/parameter")
        hidden = {int(each.attrib[role]) for each in parameters for role in ("closure", "destroy")
                  if role in each.attrib}
        is_hook = function.tag == "virtual-method"
        may_be_left_out = not is_hook and not with_user_data
        written: list[str] = []

        for index, parameter in reversed(list(enumerate(parameters))):
            if index in hidden:
                continue
            name = find_type_name(parameter)
            if parameter.get("scope"):
                text = self.write_callback(name, with_user_data)
                text += " | None" if parameter.get("nullable") else ""
            elif name in ARGUMENT_TYPES and not is_hook:
                text = ARGUMENT_TYPES[name]
            else:
                text = self.write_type(parameter)
            may_be_left_out = may_be_left_out and bool(parameter.get("nullable"))
            written.insert(0, f"{spell(parameter)}: {text}{' = None' * may_be_left_out}")

        if with_user_data:
            return [*written, "user_data: Any", "*more: Any"]
        # PyGObject calls a hook by position, so a subclass may choose its own names.
        return [*written, "/"] if is_hook and written else written

    def write_function(self, function: Element, name: str, first: list[str],
                       result: str = "") -> list[str]:
        is_open = name.startswith(("get_", "do_")) and name not in SELDOM_NONE
        result = result or self.write_type(function.findall("return-value")[0],
                                           "None" if is_open else "_MaybeNone")
        adds_transition = function.find("parameters/parameter[@name='from']") is not None

        def write(with_user_data: bool) -> list[str]:
            parameters = first + self.write_parameters(function, with_user_data)
            if adds_transition:
                parameters += TRANSITION_KEYWORDS if with_user_data else ["*", *TRANSITION_KEYWORDS]
            return write_def(f"def {name}({', '.join(parameters)}) -> {result}", function)

        if function.find("parameters/parameter[@scope]") is None:
            return write(False)
        return ["@overload", *write(False), "@overload", *write(True)]

    def write_property_type(self, cls: Element, prop: Element) -> str:
        """The GIR says whether a value may be None only of the getter."""
        result = cls.find(f"method[@name='get_{spell(prop)}']/return-value")
        return self.write_type(prop if result is None else result)

    def write_properties(self, cls: Element) -> Iterator[str]:
        parent = cls.attrib["parent"]
        yield f"class Props({parent}.Props):" if parent in self.classes else "class Props:"
        for prop in find_all(cls, "property"):
            name, text = spell(prop), self.write_property_type(cls, prop)
            if is_settable(prop):
                yield from indent([f"{name}: {text}", *write_doc(prop)])
            else:
                yield from indent(["@property", *write_def(f"def {name}(self) -> {text}", prop)])
        if not find_all(cls, "property"):
            yield "    ..."

        for prop in find_all(cls, "property"):
            if is_settable(prop) and spell(prop) not in NOT_ATTRIBUTES:
                yield f"{spell(prop)}: {self.write_property_type(cls, prop)}"
                yield from write_doc(prop)

        yield from ["@property", f"def props(self) -> {spell(cls)}.Props: ..."]
        keywords = "".join(f", {name}: {text} = ..." for name, text in self.list_keywords(cls))
        yield f"def __init__(self{', *' if keywords else ''}{keywords}) -> None: ..."

    def list_keywords(self, cls: Element) -> Iterator[tuple[str, str]]:
        for prop in find_all(cls, "property"):
            if prop.get("writable"):
                yield spell(prop), self.write_property_type(cls, prop)
        if cls.attrib["parent"] in self.classes:
            yield from self.list_keywords(self.classes[cls.attrib["parent"]])

    def write_class(self, cls: Element, given: dict[str, list[str]]) -> list[str]:
        """`given` holds the template's members, each with its overloads."""
        body = [*write_doc(cls), *self.write_properties(cls)]

        methods = {spell(each): each for tag in ("constructor", "method")
                   for each in find_all(cls, tag)}
        methods |= {f"do_{spell(each)}": each for each in find_all(cls, "virtual-method")
                    if spell(each) not in REFUSED_HOOKS}
        for name, each in methods.items():
            if name in given:
                for head in given[name]:
                    body += write_def(head.removesuffix(": ..."), each)
            elif each.tag == "constructor":
                body += ["@classmethod", *self.write_function(each, name, ["cls"], spell(cls))]
            else:
                body += self.write_function(each, name, ["self"])
        body += [text for name in given if name not in methods for text in given[name]]

        parent = cls.attrib["parent"] if cls.attrib["parent"] in self.classes else "_Object"
        return [f"class {spell(cls)}({parent}):", *indent(body)]

    def write_enum(self, enum: Element) -> list[str]:
        body = write_doc(enum)
        for member in enum.findall("member"):
            body += [f"{member.attrib['name'].upper()} = {member.get('value')}", *write_doc(member)]
        for each in find_all(enum, "function"):
            body += ["@staticmethod", *self.write_function(each, spell(each), [])]
        return [f"class {spell(enum)}(_Enum, enum.Enum):", *indent(body)]

    def write(self, template: str) -> Iterator[list[str]]:
        lines = template.splitlines()

        def list_members(cls: ast.ClassDef) -> dict[str, list[str]]:
            members: dict[str, list[str]] = {}
            for node in cls.body:
                first = node.lineno - 1 - len(getattr(node, "decorator_list", []))
                text = textwrap.dedent("\n".join(lines[first:node.end_lineno]))
                members.setdefault(getattr(node, "name", text), []).append(text)
            return members

        extended = [node for node in ast.parse(template).body
                    if isinstance(node, ast.ClassDef) and node.name in self.classes]
        given = {node.name: list_members(node) for node in extended}

        yield "\n".join(lines[:extended[0].lineno - 1]).splitlines()
        for each in find_all(self.namespace, "constant"):
            yield [f"{spell(each)}: {self.write_type(each)}", *write_doc(each)]
        for each in find_all(self.namespace, "function"):
            yield self.write_function(each, spell(each), [])
        yield from map(self.write_enum, find_all(self.namespace, "enumeration"))
        for name, each in self.classes.items():
            yield self.write_class(each, given.get(name, {}))


if __name__ == "__main__":
    gir, template, output = sys.argv[1:]
    parts = Writer(read_gir(gir)).write(Path(template).read_text(encoding="utf-8"))
    Path(output).write_text("\n\n".join(map("\n".join, parts)) + "\n", encoding="utf-8")
