"""Reads the Markdown of the README and the manual, for the build and for the tests."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

# A code span comes first, so that brackets inside one are not taken for a link.
INLINE = re.compile(
    r"(?s)(?P<ticks>`+)(?P<code>.+?)(?P=ticks)"
    r"|(?P<image>!?)\[(?P<text>(?:`[^`]+`|[^][`])*)\]\((?P<target>[^)\s]+)\)"
)
FENCE = re.compile(r"^```(?P<info>.*)\n(?P<body>(?:.*\n)*?)```$\n?", re.MULTILINE)
HEADING = re.compile(r"^#+ +(.+)$", re.MULTILINE)


@dataclass
class Block:
    """A run of prose, or a fenced block with the words that follow its opening fence."""

    line: int
    text: str
    fenced: bool = False
    tag: str = ""
    words: tuple[str, ...] = ()


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.blocks = list(split(path.read_text(encoding="utf-8")))
        self.prose = [block for block in self.blocks if not block.fenced]
        self.headings: list[str] = [
            heading for block in self.prose for heading in HEADING.findall(block.text)
        ]
        if not self.blocks[0].text.startswith("# "):
            raise SystemExit(f"{path}:1: a page must begin with “# Title”")

    def inlines(self) -> Iterator[tuple[int, re.Match[str]]]:
        """Yields each code span, link and image, with its line."""
        for block in self.prose:
            for match in INLINE.finditer(block.text):
                yield block.line + block.text.count("\n", 0, match.start()), match

    def resolve(self, target: str) -> tuple[Path, str]:
        """Gives the file and the anchor that a relative link leads to."""
        name, _, anchor = target.partition("#")
        return (self.path.parent / name).resolve() if name else self.path, anchor


def split(text: str) -> Iterator[Block]:
    def line_at(offset: int) -> int:
        return text.count("\n", 0, offset) + 1

    end = 0
    for match in FENCE.finditer(text):
        tag, *words = match["info"].split() or [""]
        yield Block(line_at(end), text[end:match.start()])
        yield Block(line_at(match.start()), match["body"], True, tag, tuple(words))
        end = match.end()
    yield Block(line_at(end), text[end:])


def is_external(target: str) -> bool:
    return re.match(r"[a-z]+:", target) is not None


def read_manual(root: Path) -> list[Page]:
    """Gives the README, the pages in the order of its last links to them, then any others."""
    readme = Page(root.resolve() / "README.md")
    links = [match["target"] for _, match in readme.inlines() if match["target"]]
    rank = {readme.resolve(target)[0]: index for index, target in enumerate(links)}
    paths = sorted((root.resolve() / "doc").glob("*.md"))

    return [readme, *map(Page, sorted(paths, key=lambda path: rank.get(path, len(links))))]
