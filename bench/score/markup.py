"""Markdown, with pipe or HTML tables, as a flat list of blocks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple

from lxml.html import HtmlElement, HTMLParser, fromstring
from markdown_it import MarkdownIt

COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
HEADING_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCK_TAGS = HEADING_TAGS | {"p", "li", "ul", "ol", "div", "pre", "blockquote", "table"}
CJK = "\u3040-\u30ff\u3400-\u9fff"
NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
LONGEST_SPAN = 200


class Cell(NamedTuple):
    number: int  # The same in every place that the cell spans.
    text: str


Grid = dict[tuple[int, int], Cell]  # By row and column.


@dataclass
class Block:
    kind: Literal["heading", "text", "table"]
    text: str
    level: int = 0
    grid: Grid = field(default_factory=dict)


def words(text: str) -> list[str]:
    """Letter and digit runs, case folded; each kana or ideograph is a word."""
    return re.findall(rf"[{CJK}]|[^\W_{CJK}]+", unicodedata.normalize("NFKC", text).casefold())


def letters(text: str) -> str:
    return "".join(words(text))


def tex_tokens(tex: str) -> list[str]:
    """Without what only spaces, groups, labels or styles a formula."""
    styles = r"left|right|displaystyle|nonumber|q?quad|mathrm|text|rm"
    tex = re.sub(rf"\\label\s*\{{[^}}]*\}}|\\({styles})\b|\\[,;:! ]", "", tex)
    return re.findall(r"\\[A-Za-z]+|\\.|[^\s{}$~]", tex)


def span(cell: HtmlElement, name: str) -> range:
    value = cell.get(name, "1")
    return range(min(int(value), LONGEST_SPAN) if value.isdigit() else 1)


def grid_of(table: HtmlElement) -> Grid:
    grid: Grid = {}
    for row, tr in enumerate(table.xpath("./tr | ./*/tr")):
        column = 0
        for td in tr.xpath("./td | ./th"):
            while (row, column) in grid:
                column += 1
            cell = Cell(len(grid), td.text_content())
            for down, across in product(span(td, "rowspan"), span(td, "colspan")):
                grid[row + down, column + across] = cell
    return grid


def blocks_of(element: HtmlElement) -> Iterator[Block]:
    if element.tag == "table":
        yield Block("table", element.text_content(), grid=grid_of(element))
    elif element.tag in HEADING_TAGS:
        yield Block("heading", element.text_content(), int(element.tag[1]))
    else:
        run = element.text or ""
        for child in element:
            if child.tag in BLOCK_TAGS or child.find(".//table") is not None:
                yield Block("text", run)
                yield from blocks_of(child)
                run = ""
            else:
                run += child.text_content()
            run += child.tail or ""
        yield Block("text", run)


def parse(markdown: str) -> list[Block]:
    """List numbers are text; emphasis, link targets, images and comments are not."""
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    renderer.add_render_rule("list_item_open", lambda _, tokens, index, *__: f"<li>{tokens[index].info} ")
    html = re.sub(r"<br\s*/?>|(?=</t[dh]>)", " ", NOT_XML.sub("", renderer.render(markdown)))
    root = fromstring(f"<div>{html}</div>", parser=HTMLParser(remove_comments=True))
    return [block for block in blocks_of(root) if letters(block.text)]
