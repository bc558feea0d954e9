"""Describes the public API as facts: a key that names a thing, and all that callers rely on."""

import re
from pathlib import Path
from xml.etree import ElementTree

# Documentation and deprecation may change, and allow-none repeats nullable.
UNBINDING = {"allow-none", "deprecated", "deprecated-version", "stability", "version"}
# Only newer scanners write these, and the baseline must hold for all.
UNBINDING |= {"default-value", "glib.async-func", "glib.finish-func", "glib.sync-func"}
CALLABLES = {"callback", "constructor", "function", "function-macro", "method", "signal",
             "virtual-method"}


def read_gir(path):
    """Gives the namespace. Tags lose their prefix, and an attribute c:type becomes c.type."""
    text = re.sub(r"(</?)(?:c|doc|glib):", r"\1", Path(path).read_text(encoding="utf-8"))
    text = re.sub(r' xmlns(:\w+)?="[^"]*"| xml:space="\w+"', "", text)
    text = re.sub(r' (c|glib):([\w-]+=")', r" \1.\2", text)
    return ElementTree.fromstring(text).find("namespace")


def read_headers(folders, name="gameflow.h"):
    """Gives the text of the header and of the project's headers that it includes."""
    path = next(path for folder in folders if (path := Path(folder, name)).exists())
    text = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    included = re.findall(r'#include "(.+)"', text)
    return text + "".join(read_headers([path.parent, *folders], each) for each in included)


def list_traits(element, *leave_out):
    return [
        name if value == "1" and name not in ("closure", "destroy", "value") else f"{name}={value}"
        for name, value in sorted(element.items())
        if name not in {"name", *UNBINDING, *leave_out}
        and (name, value) != ("transfer-ownership", "none")
    ]


def describe_value(element):
    types = [f"{each.get('name')}<{each.get('c.type', '')}>"
             for each in element.iter() if each.tag in ("type", "array")]
    return " ".join([*types, *list_traits(element)])


def describe_callable(element):
    parameters = [f"{each.get('name')} {describe_value(each)}".strip()
                  for each in element.iterfind("parameters/*")]
    results = [f"-> {describe_value(each)}" for each in element.iterfind("return-value")]
    return " ".join([f"({', '.join(parameters)})", *results, *list_traits(element)])


def describe_fields(record):
    """A new hook takes the place of some padding, and leaves the size and the others alone."""
    name, position = record.get("c.type"), 0
    for field in record.iterfind("field"):
        if field.get("private") != "1":
            hook = field.find("callback")
            what = describe_value(field) if hook is None else describe_callable(hook)
            yield f"slot {name}[{position}]", f"{field.get('name')} {what}"
        position += int(next((a.get("fixed-size", 1) for a in field.iterfind("array")), 1))
    yield f"size {name}", f"{position} slots"


def describe(element, owner=""):
    name = owner + element.get("name", "")
    key = f"{element.tag} {name}"

    if element.tag in CALLABLES:
        yield key, describe_callable(element)
    elif element.tag == "property":
        yield key, describe_value(element)
    elif element.tag == "constant" and name.endswith("_VERSION"):
        yield key, element.find("type").get("name")
    elif element.tag != "field" and element.get("name"):
        yield key, " ".join(list_traits(element))
        if element.find("field") is not None:
            yield from describe_fields(element)
        for child in element:
            yield from describe(child, f"{name}.")


def walk(parent, owner=""):
    """Gives the key, the element and the parent of each name in the API."""
    for element in parent:
        if element.get("name") and element.tag not in ("field", "record", "type", "attribute"):
            name = owner + element.get("name")
            yield f"{element.tag} {name}", element, parent
            yield from walk(element, f"{name}.")


def read_facts(gir, folders):
    facts = dict(fact for element in read_gir(gir) for fact in describe(element))
    macros = re.findall(r"^#define (GAME_\w+)", read_headers(folders), re.MULTILINE)
    return facts | {f"macro {name}": "defined" for name in macros}
