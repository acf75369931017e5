"""HTML and Markdown as blocks of plain text, in which lists and tables stay readable."""

import re
from collections.abc import Iterator
from html import escape

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement
from lxml.html import defs
from markdown_it import MarkdownIt
from markdown_it.token import Token

from .passages import Block
from .plain import unwrapped

_LEFT_OUT = (
    "head, title, script, style, noscript, template, svg, iframe, nav, select, textarea, del, s, "
    "[role=navigation], [role=banner], [role=search], [role=menu], [role=menubar]"
)
_MINOR = 7
_LEVELS = {f"h{level}": level for level in range(1, _MINOR)} | {"summary": _MINOR, "dt": _MINOR}
_BLOCKS = {
    *("html", "body", "main", "article", "section", "header", "footer", "aside", "div", "p", "pre", "hr"),
    *("blockquote", "address", "details", "dl", "dd", "figure", "figcaption", "form", "fieldset", "center"),
    *("ul", "ol", "li", "table", "caption", "tr", "td", "th", *_LEVELS),
}
_BREAK = "\u2028"  # Stands for <br> while other white space is collapsed.


def markdown_blocks(markdown: str) -> list[Block]:
    def inline_html(renderer: object, tokens: list[Token], at: int, *_: object) -> str:
        tag = tokens[at].content
        name = re.findall(r"!--|\w+|$", tag)[0].lower()
        # In "send STOP <order number>", the brackets hold no tag.
        return tag if name == "!--" or name in defs.tags else escape(tag)

    parser = MarkdownIt(options_update={"breaks": True}).enable(["table", "strikethrough"])
    parser.add_render_rule("html_inline", inline_html)
    body = re.sub(r"(?s)\A---\s*\n[\w-]+:.*?\n---\s*\n", "", markdown)  # Front matter holds settings.
    return html_blocks(parser.render(body))


def html_blocks(html: str) -> list[Block]:
    page = BeautifulSoup(html, "lxml")  # Python's own parser nests the tags that HTML leaves open.
    title = page.title.get_text() if page.title else ""
    for tag in page.select(_LEFT_OUT):
        tag.extract()
    for tag in page.select("br"):
        tag.replace_with(_BREAK)
    # Many menus are not marked as such: they are lists of nothing but links within the site.
    for tag in page.select("ul, ol, header, footer, div"):
        links = tag.select("a[href]:not([href*=':'])")
        if len(links) > 1 and _letters(tag) == "".join(map(_letters, links)):
            tag.extract()
    for link in page.select("a[href^='http']"):
        if link.get_text().strip() not in str(link["href"]):
            link.append(f" ({link['href']})")
    blocks = list(_blocks(page))
    return [Block(title, 1), *blocks] if blocks and not page.h1 else blocks


def _blocks(parent: Tag) -> Iterator[Block]:
    run: list[PageElement] = []
    for child in parent.children:
        if not isinstance(child, Tag) or not (child.name in _BLOCKS or child.find(_BLOCKS)):
            run.append(child)
            continue
        yield from _paragraph(run)
        run = []
        if child.name in _LEVELS:
            yield Block(_line(child), _LEVELS[child.name])
        elif child.name == "pre":
            yield Block(child.get_text())
        elif child.name in ("ul", "ol") and not child.find(_LEVELS):
            yield Block("\n".join(_items(child)))
        elif child.name == "table" and not child.find(["table", *_LEVELS]):  # Or else it lays out the page.
            yield Block("\n".join(_rows(child)))
        else:
            yield from _blocks(child)
    yield from _paragraph(run)


def _paragraph(run: list[PageElement]) -> Iterator[Block]:
    texts = (node.get_text() for node in run if isinstance(node, Tag | NavigableString))
    lines = [line for part in "".join(texts).split(_BREAK) if (line := " ".join(part.split()))]
    first = next((node for node in run if node.get_text().strip()), None)
    # A first line in bold serves as a heading.
    if isinstance(first, Tag) and first.name in ("b", "strong") and _line(first) == lines[0]:
        yield Block(lines.pop(0), _MINOR + 1)
    if lines:
        yield Block(unwrapped(lines))


def _items(tag: Tag) -> Iterator[str]:
    number = _number(tag, "start")
    for child in tag.find_all(recursive=False):
        lines = "\n".join(block.text for block in _blocks(child)).replace("\n", "\n  ")
        if lines:
            yield f"{number}. {lines}" if tag.name == "ol" else f"- {lines}"
        number += 1


def _rows(table: Tag) -> Iterator[str]:
    """A line for each row, with the column's heading beside each cell, so that any row can stand alone."""
    if table.caption:
        yield _line(table.caption)
    rows = [row.find_all(["th", "td"]) for row in table.find_all("tr")]
    grid: list[dict[int, str]] = [{} for _ in rows]
    for top, cells in enumerate(rows):
        for cell in cells:
            left = min(set(range(len(grid[top]) + 1)) - grid[top].keys())
            for row in grid[top : top + _number(cell, "rowspan")]:
                row |= dict.fromkeys(range(left, left + _number(cell, "colspan")), _line(cell))
    is_body = [any(cell.name == "td" and _line(cell) for cell in cells) for cells in rows]
    start = is_body.index(True) if any(is_body) else 0
    for row in grid[start:]:
        cells = []
        for column, text in sorted(row.items()):
            label = " ".join(dict.fromkeys(head.get(column, "") for head in grid[:start])).strip()
            if text:
                cells.append(f"{label}: {text}" if label else text)
        yield " · ".join(cells)


def _line(tag: Tag) -> str:
    return " ".join(" ".join(block.text for block in _blocks(tag)).split())


def _letters(tag: Tag) -> str:
    return re.sub(r"\W", "", tag.get_text())


def _number(tag: Tag, name: str) -> int:
    value = str(tag.get(name, ""))
    return int(value) if re.fullmatch("[1-9][0-9]{0,2}", value) else 1
