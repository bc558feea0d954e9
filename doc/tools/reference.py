"""Knows which page of the API reference describes each public name."""

from pathlib import Path
from xml.etree import ElementTree

CORE = "{http://www.gtk.org/introspection/core/1.0}"
C = "{http://www.gtk.org/introspection/c/1.0}"
GLIB = "{http://www.gtk.org/introspection/glib/1.0}"

PAGE_PREFIXES = {
    f"{CORE}callback": "callback",
    f"{CORE}class": "class",
    f"{CORE}constant": "const",
    f"{CORE}constructor": "ctor",
    f"{CORE}enumeration": "enum",
    f"{CORE}function": "func",
    f"{CORE}function-macro": "func",
    f"{CORE}method": "method",
    f"{CORE}property": "property",
    f"{CORE}virtual-method": "vfunc",
    f"{GLIB}signal": "signal",
}


def read_namespace(gir: Path) -> ElementTree.Element:
    return next(ElementTree.parse(gir).iter(f"{CORE}namespace"))


def c_name(element: ElementTree.Element, owner: str = "") -> str:
    """Spells a name as the manual does: `game_f()`, `GameT:property`, `GameT::signal`."""
    separator = {"property": ":", "signal": "::", "vfunc": "Class."}.get(PAGE_PREFIXES[element.tag])
    if separator:
        return owner + separator + element.attrib["name"]
    if f"{C}identifier" in element.attrib:
        return element.attrib[f"{C}identifier"] + "()"
    return element.attrib[f"{C}type"]


def read_pages(gir: Path) -> dict[str, str]:
    pages = {}

    for item in read_namespace(gir):
        if item.tag not in PAGE_PREFIXES or "moved-to" in item.attrib:
            continue
        prefix = "error" if f"{GLIB}error-domain" in item.attrib else PAGE_PREFIXES[item.tag]
        name, page = c_name(item), f"{prefix}.{item.get('name')}.html"
        pages[name] = page

        for member in item:
            if member.tag == f"{CORE}member":
                pages[member.attrib[f"{C}identifier"]] = page
            elif member.tag in PAGE_PREFIXES:
                prefix = PAGE_PREFIXES[member.tag]
                if prefix == "func":
                    prefix = "type_func"
                where = f"{item.get('name')}.{member.get('name')}"
                pages[c_name(member, name)] = f"{prefix}.{where}.html"

    return pages
