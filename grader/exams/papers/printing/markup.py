"""Markdown as Typst markup. It is parsed as for the web pages, and its words go in as strings, never as markup."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from grader.exams.papers.printing.formulas import Formula
from grader.reports.markdown import parser

_PARSER = parser()
_COMMENT, _BREAK = re.compile(r"<!--.*?-->", re.S), re.compile(r"<br */?>", re.I)
_FIXED = {
    "paragraph_close": "\n\n",
    "softbreak": " ",
    "hardbreak": "#linebreak();",
    "hr": "#line(length: 100%);",
    "heading_open": "#block(sticky: true, strong[",
    "heading_close": "]);",
    "blockquote_open": "#quote(block: true)[",
    "bullet_list_open": "#list(",
    "table_open": "#tabulated(",
    "tr_open": "(",
    "tr_close": "),",
    "list_item_open": "[",
    "em_open": "#emph[",
    "strong_open": "#strong[",
    **dict.fromkeys(["blockquote_close", "em_close", "strong_close"], "];"),
    **dict.fromkeys(["bullet_list_close", "ordered_list_close", "table_close"], ");"),
    **dict.fromkeys(["list_item_close", "th_close", "td_close"], "],"),
    **dict.fromkeys(["paragraph_open", "thead_open", "thead_close", "tbody_open", "tbody_close"], ""),
    **dict.fromkeys(["link_open", "link_close"], ""),
}
_QUOTES = {"'": "#smartquote(double: false);", '"': "#smartquote();"}
_TAGS = {"b": "strong", "strong": "strong", "i": "emph", "em": "emph", "sub": "sub", "sup": "super", "u": "underline"}


class Unprintable(Exception):
    """Says why. The caller knows where."""


class Figure(NamedTuple):
    name: str


Piece = str | Formula | Figure


def pieces_of(markdown: str) -> list[Piece]:
    """Markup, with gaps for the formulas and figures. Raises Unprintable."""
    return list(_pieces(_PARSER.parse(markdown)))


def _pieces(tokens: Sequence[Token]) -> Iterator[Piece]:
    for token in tokens:
        match token.type:
            case "inline":
                yield from _pieces(token.children or [])
            case "text":
                for run in filter(None, re.split("(['\"])", token.content)):
                    yield _QUOTES.get(run) or f"#{_string(run)};"
            case "code_inline":
                yield f"#raw({_string(token.content)});"
            case "fence" | "code_block":
                yield f"#raw({_string(token.content.rstrip())}, block: true);"
            case "math_inline" | "math_inline_double" | "math_block" | "math_block_label":
                yield Formula(token.content.strip(), token.type != "math_inline")
            case "image":
                yield Figure(str(token.attrs["src"]))
            case "ordered_list_open":
                yield f"#enum(start: {token.attrs.get('start', 1)},"
            case "th_open" | "td_open":
                yield f"table.cell(align: horizon + {str(token.attrs.get('style', 'left')).rpartition(':')[2]})["
            case "html_inline" | "html_block":
                yield _html(_COMMENT.sub("", token.content).strip())
            case _:
                yield _FIXED[token.type]


def _html(html: str) -> str:
    if not html or _BREAK.fullmatch(html):
        return html and _FIXED["hardbreak"]
    if (tag := re.fullmatch(r"<(/?)(\w+)>", html.lower())) and tag[2] in _TAGS:
        return "];" if tag[1] else f"#{_TAGS[tag[2]]}["
    raise Unprintable(f"`{html}` is HTML. Write it in Markdown, or between backticks to show it")


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
