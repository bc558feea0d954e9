"""Checks that the reference is whole, and that each link in the built pages leads somewhere."""

import re
import sys
from html.parser import HTMLParser
from pathlib import Path

import harness
import pages
import reference
from reference import CORE

DOCUMENTED = {*reference.PAGE_PREFIXES, f"{CORE}member", f"{CORE}parameter",
              f"{CORE}instance-parameter", f"{CORE}return-value"}
API_NAME = re.compile(r"game_\w+\(\)|Game(?!Flow)[A-Z]\w+([:.]+[\w-]+)?|GAME_[A-Z_]+")


class BuiltPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.ids.add(attrs.get("id"))
        self.links += [attrs[key] for key in ("href", "src", "xlink:href") if key in attrs]

    def handle_data(self, data):
        self.text += data


def find_undocumented(element, path=""):
    for child in element:
        name = f"{path}/{child.get('name', child.tag.partition('}')[2])}"
        # A class struct repeats the hooks, and a void result needs no words.
        if child.tag == f"{CORE}record" or child.find(f"{CORE}type[@name='none']") is not None:
            continue
        if child.tag in DOCUMENTED and not child.findtext(f"{CORE}doc", "").strip():
            yield f"{name} has no documentation"
        yield from find_undocumented(child, name)


def read_headers(root):
    headers = (p for p in (root / "lib").rglob("*.h*") if not p.name.endswith("-private.h"))
    return "".join(path.read_text(encoding="utf-8") for path in headers)


def find_missing_pages(headers, symbols, built):
    functions = re.findall(r"GAME_AVAILABLE_IN_[^;(#]*\b(game_\w+) \(", headers)
    if "game_state_start" not in functions:
        yield "the headers' declarations were not recognised"
    for name in functions:
        if not name.endswith("_get_type") and f"{name}()" not in symbols:
            yield f"{name}() is not in the reference"
    for name, page in symbols.items():
        if page not in built:
            yield f"{name} has no page {page}"


def find_unknown_names(manual, symbols, headers):
    known = {*symbols, *re.findall(r"\bGame\w+Class\b", headers)}
    known |= set(re.findall(r"^#define (GAME_\w+)", headers, re.MULTILINE))
    # The macros for casts and checks.
    for name in re.findall(r"\bGAME_TYPE_(\w+)", headers):
        known |= {f"GAME_{name}", f"GAME_IS_{name}"}

    for page in manual:
        for line, match in page.inlines():
            if API_NAME.fullmatch(match["code"] or "") and match["code"] not in known:
                yield f"{page.path.name}:{line}: {match['code']} is not in the API"


def find_broken_links(folder, built):
    for name, page in built.items():
        for link in page.links:
            if pages.is_external(link):
                continue
            target, _, anchor = link.partition("#")
            if not link or not (folder / (target or name)).is_file():
                yield f"{name}: “{link}”: no such file"
            elif anchor and anchor not in built[target or name].ids:
                yield f"{name}: “{link}”: no such anchor"
        for link in re.findall(r"\[[a-z]+@[\w.:-]+\]", page.text):
            yield f"{name}: {link} did not become a link"


def main(root, gir, folder):
    symbols = reference.read_pages(gir)
    headers = read_headers(root)
    built = {path.name: BuiltPage(path) for path in folder.glob("*.html")}

    harness.report([
        ("every symbol is documented", find_undocumented(reference.read_namespace(gir))),
        ("every symbol has a page", find_missing_pages(headers, symbols, built)),
        ("the manual names only what exists",
         find_unknown_names(pages.read_manual(root), symbols, headers)),
        ("every link in the built pages resolves", find_broken_links(folder, built)),
    ])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
