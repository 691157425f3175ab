"""Markdown as HTML, with its math as MathML so that a page needs no script, font or network."""

import base64
import functools
import html
import mimetypes
import re
from collections.abc import Callable, Mapping
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.errors import UserError

_DELIMITERS = set("|‖⟨⟩⌊⌋⌈⌉{}")
_FUNCTION = r"\\(?:log|ln|exp|sin|cos|tanh|tan|det)(?![a-zA-Z])(?:[_^](?:\w|\{[^{}]*\}))*"


def _as_arrays(latex: str) -> str:
    """The converter lacks these two environments, but has `array`."""
    for name, columns in {"aligned": "rl" * 4, "gathered": "c"}.items():
        latex = latex.replace(rf"\begin{{{name}}}", rf"\begin{{array}}{{{columns}}}")
        latex = latex.replace(rf"\end{{{name}}}", r"\end{array}")
    return latex


def _with_functions_spaced(latex: str) -> str:
    """The converter would run `p \\log p` together as one word."""
    latex = re.sub(rf"(?<=[\w)}}])\s+({_FUNCTION})", r"\\,\1", latex)
    return re.sub(rf"({_FUNCTION})\s+(?![(\s]|\\(?:left|[bB]ig))", r"\1\\,", latex)


def _with_steady_delimiters(mathml: str) -> str:
    """As in LaTeX, a bare delimiter keeps its size. Browsers would stretch it, or sink it if it has an exponent."""

    def steady(match: re.Match[str]) -> str:
        is_delimiter = html.unescape(match[1]) in _DELIMITERS
        return f'<mo stretchy="false" lspace="0" rspace="0">{match[1]}</mo>' if is_delimiter else match[0]

    mathml = re.sub(
        r'(?<!</mtable>)<mo(?: fence="false")?(?: stretchy="false")?>([^<]+)</mo>(?!<mtable)', steady, mathml
    )
    # In a row with something else, a sized one no longer passes its stretching on to the script around it.
    return re.sub(r"(<m(?:sub|sup|subsup)>)(<mo [^>]*minsize[^>]*>[^<]+</mo>)", r"\1<mrow><mi></mi>\2</mrow>", mathml)


def _math(latex: str, options: dict[str, Any]) -> str:
    return _mathml(latex, options["display_mode"])


@functools.lru_cache(maxsize=8192)
def _mathml(latex: str, display: bool) -> str:
    visible = re.sub(r"\\bar(?![a-zA-Z])", r"\\overline", latex)  # The converter's bar is too small to notice.
    try:
        mathml = convert(_with_functions_spaced(_as_arrays(visible)), display="block" if display else "inline")
    except Exception as error:
        raise UserError(f"The formula `{latex.strip()}` cannot be rendered ({type(error).__name__}).") from None
    # What the converter does not know comes out as text, or as a line break that browsers ignore.
    if "\\" in html.unescape(mathml) or "<mi>&</mi>" in mathml or 'linebreak="newline"' in mathml:
        raise UserError(f"The formula `{latex.strip()}` has a command or layout that cannot be rendered.")
    # Fonts draw a prime small and raised already, so as a superscript it all but vanishes.
    mathml = re.sub(
        "<m[io]>(&#x0203[234];)</m[io]>", r'<mpadded voffset="-0.5em"><mi mathsize="160%">\1</mi></mpadded>', mathml
    )
    return _with_steady_delimiters(mathml)


def image_url(name: str, content: bytes) -> str:
    return f"data:{mimetypes.guess_type(name)[0]};base64,{base64.b64encode(content).decode()}"


def parser(math: Callable[[str, dict[str, Any]], str] = _math) -> MarkdownIt:
    """`math` renders a formula, given whether it is in `display_mode`."""
    markdown = MarkdownIt("commonmark").enable("table")
    return markdown.use(dollarmath_plugin, renderer=math, allow_space=False, allow_digits=False, double_inline=True)


def render(text: str, figures: Mapping[str, bytes] = {}) -> Markup:
    """Only for what staff wrote, since it may hold HTML."""
    return with_figures(_rendered(text), figures)


def with_figures(page: str, figures: Mapping[str, bytes]) -> Markup:
    for name, content in figures.items():
        page = page.replace(f'src="{name}"', f'src="{image_url(name, content)}"')
    return Markup(page)


@functools.lru_cache(maxsize=4096)
def _rendered(text: str) -> str:
    return str(_PARSER.render(text))


_PARSER = parser()
