"""LaTeX formulas in Typst's notation. Pandoc translates them, and what it gets wrong is put right here."""

import json
import logging
import re
from collections.abc import Collection
from typing import NamedTuple

from grader.errors import GraderFault

_BETWEEN = "\0"
_CASES = re.compile(r"\\begin\{cases\}.*?\\end\{cases\}", re.S)
_LATEX_TOKEN = re.compile(
    r"\\text\w*\{[^{}]*\}|\\begin\{array\}\{[^{}]*\}|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\.|(?<=\d)\{,\}"
)
# Pandoc runs the columns of a bare matrix together, so it is handed one in braces, which are taken off again.
_OPEN, _CLOSE = r"\begin{Bmatrix}", r"\end{Bmatrix}"
_BEFORE = {
    r"\end{array}": _CLOSE,
    r"\begin{matrix}": _OPEN,
    r"\end{matrix}": _CLOSE,
    _OPEN: r"\left\{" + _OPEN,
    _CLOSE: _CLOSE + r"\right\}",
    r"\hline": " ",
    r"\!": " ",  # It would print one symbol over another.
    r"\;": r"\:",  # This and the next would vanish.
    r"\&": r"\text{\&}",
    "{,}": r"\text{,}",
    r"\bmod": r"\operatorname{mod}",
    r"\parallel": r"\:\|\:",
}

_STRING = r'"(?:[^"\\]|\\.)*"'
_TYPST_TOKEN = re.compile(
    rf"[a-z]+\(delim: {_STRING}|(?P<text>(?:upright|bold|italic|mono|sans)\({_STRING}\))(?: (?=\\\())?"
    rf"|(?P<operator>{_STRING})"
    r"|#scale\(x: (?P<size>\d+%), y: \d+%\)\[(?P<sized>\\.|[^\]]+)\]|\\.|[a-zA-Z]+(?:\.[a-zA-Z]+)*|∥"
)
_AFTER = {
    'mat(delim: "{"': "mat(delim: #none",
    'mat(delim: "||"': 'mat(delim: "|"',
    # Typst would space these as relations.
    r"\|": 'class("normal", \\|)',
    **dict.fromkeys(["parallel", "∥"], 'class("normal", ‖)'),
    # Names that Typst has dropped.
    "dot.circle": "⊙",
    "plus.circle": "⊕",
    "minus.circle": "⊖",
    "times.circle": "⊗",
    "dot.circle.big": "⨀",
    "plus.circle.big": "⨁",
    "times.circle.big": "⨂",
    "sect": "∩",
    "sect.big": "⋂",
    "diff": "∂",
    "angle.l": "⟨",
    "angle.r": "⟩",
}


class Formula(NamedTuple):
    latex: str
    display: bool


def translated(formulas: Collection[Formula]) -> dict[Formula, str]:
    """Leaves out any that pandoc cannot read."""
    import pypandoc  # type: ignore[import-untyped]

    blocks: list[object] = []
    for latex, display in formulas:
        math = [{"t": "DisplayMath" if display else "InlineMath"}, _prepared(latex)]
        blocks += [{"t": "Plain", "c": [{"t": "Math", "c": math}]}, {"t": "RawBlock", "c": ["typst", _BETWEEN]}]
    document = json.dumps({"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks})
    logging.getLogger("pypandoc").disabled = True  # It logs a traceback before it raises.
    try:
        written = pypandoc.convert_text(document, "typst", "json", ["--wrap=none", "--quiet"], verify_format=False)
    except (RuntimeError, OSError) as error:
        raise GraderFault(f"Pandoc was stopped, or cannot run here. Run this again. {error}") from None
    pairs = zip(formulas, map(str.strip, written.split(_BETWEEN)[:-1]), strict=True)
    return {formula: _TYPST_TOKEN.sub(_repaired, typst) for formula, typst in pairs if typst.startswith("$")}


def _prepared(latex: str) -> str:
    latex = _CASES.sub(lambda cases: cases[0].replace("&", r"& \quad "), latex)
    return _LATEX_TOKEN.sub(lambda token: _OPEN if "{array}{" in token[0] else _BEFORE.get(token[0], token[0]), latex)


def _repaired(token: re.Match[str]) -> str:
    if token["operator"] and token["operator"] != '""':
        return f"op({token['operator']})"
    if token["sized"]:
        symbol = {"{": "brace.l", "}": "brace.r", "parallel": "‖"}.get(token["sized"], token["sized"])
        return f" stretch({symbol}, size: #{token['size']})"
    if token[0] in _AFTER:
        return " " * token.string[token.start() - 1].isalnum() + _AFTER[token[0]]  # Or two names would merge.
    return token["text"] or token[0]
