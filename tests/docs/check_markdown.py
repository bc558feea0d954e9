"""Checks that each link in the Markdown leads somewhere on a forge."""

import re
import sys
from pathlib import Path

import harness
import pages


def anchors(page):
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in page.headings}


def check(page):
    for line, match in page.inlines():
        target = match["target"]
        if not target or pages.is_external(target):
            continue
        path, anchor = page.resolve(target)
        if not path.exists():
            yield f"line {line}: {target}: no such file"
        elif anchor and (path.suffix != ".md" or anchor not in anchors(pages.Page(path))):
            yield f"line {line}: {target}: no such heading"

    for block in page.prose:
        if "```" in block.text:
            yield f"after line {block.line}: a fence is indented, or is not closed"


if __name__ == "__main__":
    harness.report((page.path.name, check(page)) for page in pages.read_manual(Path(sys.argv[1])))
