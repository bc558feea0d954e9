"""Builds the manual and the API reference with gi-docgen.

The pages are written for a forge. gi-docgen gets copies in its own dialect, whose links lead to
the built pages and whose API names lead to the reference.
"""

import argparse
import html
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pages
import reference

LEXERS = {"output": "text", "mermaid": "text", "": "text"}


def title_of(page: pages.Page) -> str:
    return "Overview" if page.path.stem == "README" else page.headings[0]


class Converter:
    def __init__(self, root: Path, gir: Path) -> None:
        self.root = root.resolve()
        self.manual = pages.read_manual(root)
        self.names = {page.path: page.path.stem for page in self.manual}
        self.symbols = reference.read_pages(gir)
        self.attachments: dict[Path, str] = {}

    def convert(self, page: pages.Page) -> str:
        parts = [f"Title: {title_of(page)}\n\n"]
        for block in page.blocks:
            if block.fenced:
                parts.append(f"```{LEXERS.get(block.tag, block.tag)}\n{block.text}```\n")
            else:
                parts.append(pages.INLINE.sub(lambda m: self.convert_inline(page, m), block.text))
        return "".join(parts)

    def convert_inline(self, page: pages.Page, match: re.Match[str]) -> str:
        if match["code"] in self.symbols:
            return f"[{match[0]}]({self.symbols[match['code']]})"
        if match["code"] or pages.is_external(match["target"]):
            return match[0]

        path, anchor = page.resolve(match["target"])
        if path.is_dir():
            return match["text"]
        if path in self.names:
            target = f"{self.names[path]}.html" + (f"#{anchor}" if anchor else "")
        elif path.is_file():
            # A browser shows a source file, and does not download it, if it is called text.
            suffix = "" if path.suffix in (".png", ".svg") else ".txt"
            target = self.attachments[path] = "-".join(path.relative_to(self.root).parts) + suffix
        else:
            raise SystemExit(f"{page.path}: the link to {match['target']} leads nowhere")
        return f"{match['image']}[{match['text']}]({target})"

    def make_sidebar(self) -> str:
        links = [(f"{page.path.stem}.html", title_of(page)) for page in self.manual]
        links.append(("index.html#classes", "API reference"))
        items = "".join(f'<a href="{href}">{html.escape(title)}</a>\n' for href, title in links)
        return f'<div class="section"><h5>Manual</h5><div class="links">\n{items}</div></div>\n'


def finish(output: Path, sidebar: str, style: str) -> None:
    """Adds what gi-docgen's theme has no setting for."""
    for path in output.glob("*.html"):
        text = path.read_text(encoding="utf-8")
        # The reference's pages, named KIND.NAME.html, have sidebars of their own.
        if "." not in path.stem:
            text = re.sub(r'(?s)<div class="section namespace">.*?</div>',
                          lambda match: match[0] + sidebar, text)
        if path.stem == "index":
            text = text.replace("Additional documentation", "Manual").replace(" default-hide", "")
            # The rows for a website and a source browser, which the project does not have.
            text = re.sub(r'<tr>.*<a href="" .*</tr>', "", text)
        path.write_text(text, encoding="utf-8")

    with open(output / "style.css", "a", encoding="utf-8") as sheet:
        sheet.write(style)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("gi_docgen", "root", "config", "gir", "output", "depfile"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()

    converter = Converter(args.root, args.gir)
    doc = converter.root / "doc"
    shutil.rmtree(args.output, ignore_errors=True)

    with tempfile.TemporaryDirectory() as staging:
        for page in converter.manual:
            Path(staging, page.path.name).write_text(converter.convert(page), encoding="utf-8")

        config = Path(staging, "config.toml")
        content = json.dumps([page.path.name for page in converter.manual])
        config.write_text(f"{args.config.read_text(encoding='utf-8')}content_files = {content}\n",
                          encoding="utf-8")

        status = subprocess.call([
            args.gi_docgen, "generate", "--quiet", "--fatal-warnings", "--no-namespace-dir",
            f"--config={config}", f"--content-dir={staging}", f"--content-dir={doc / 'tools'}",
            f"--output-dir={args.output}", args.gir,
        ])
    if status != 0:
        shutil.rmtree(args.output, ignore_errors=True)
        raise SystemExit(status)

    for path, name in converter.attachments.items():
        shutil.copyfile(path, args.output / name)
    finish(args.output, converter.make_sidebar(),
           (doc / "tools" / "manual.css").read_text(encoding="utf-8"))

    # The folder is among the inputs so that a new page is noticed.
    inputs = (str(p).replace(" ", "\\ ") for p in [doc, *converter.names, *converter.attachments])
    args.depfile.write_text(f"{args.output}: {' '.join(inputs)}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
