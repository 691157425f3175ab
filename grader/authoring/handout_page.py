"""The handout as one page, with its math as MathML so that it needs no script, font or network."""

import html
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.errors import UserError
from grader.reports.pages import templates


def _math(latex: str, options: dict[str, Any]) -> str:
    try:
        mathml = convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception as error:
        raise UserError(
            f"The handout's formula `{latex.strip()}` cannot be rendered ({type(error).__name__})."
        ) from None
    if "\\" in html.unescape(mathml):
        raise UserError(f"The handout's formula `{latex.strip()}` has a command that cannot be rendered.")
    return mathml


def render_handout(course: str, assignment: str, version: str, documents: list[str]) -> str:
    markdown = MarkdownIt("commonmark").enable("table")
    markdown.use(dollarmath_plugin, renderer=_math, allow_space=False, allow_digits=False, double_inline=True)
    sections = [Markup(markdown.render(document)) for document in documents]  # Staff wrote these.
    return templates(course, assignment).get_template("handout.html").render(sections=sections, version=version)
