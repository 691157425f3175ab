"""An entry as people type it. Whatever could be meant in two ways is unclear, and nothing is run as code.

The form's paper-entries.js takes the same steps, with the same tables.
"""

import functools
import math
import re
from collections.abc import Sequence

from grader.exams.answers.spellings import CHARACTERS, LONGEST_ENTRY, MESSAGES, PATTERNS, PIECES, RULES
from grader.questions.arithmetic import NotArithmetic, evaluate
from grader.questions.face import Blank
from grader.text import counted

_DECIMAL = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_CHARACTERS = str.maketrans(CHARACTERS)
_PATTERNS = {name: re.compile(pattern, re.ASCII) for name, pattern in PATTERNS.items()}
_PIECES = [re.compile(pattern, re.ASCII) for pattern in PIECES]
_RULES = {name: [(re.compile(rule.pattern, re.ASCII), rule) for rule in rules] for name, rules in RULES.items()}


class Unclear(Exception):
    """Its text is a sentence that both the student and staff may read."""


def is_blank(text: str, blank: Blank) -> bool:
    if text.split() in ([], blank.stub.split()):
        return True
    if len(text) > LONGEST_ENTRY:
        return False
    tidy = _tidy(text)
    return bool(_PATTERNS["blank"].match(tidy)) and not _options_worded(tidy, blank)


def is_labelled(text: str) -> bool:
    """Whether its numbers have names of their own, as in `b = 1, w = 2`, so that their order may not be the paper's."""
    try:
        plain = _plain(text)
    except Unclear:
        return False
    return bool(_labelled(plain) or _PATTERNS["list of names"].match(plain))


def read_numbers(text: str, shape: Sequence[int]) -> list[float]:
    """Row by row, in the order written, whatever their labels."""
    plain = _plain(text)
    if math.prod(shape) == 1:
        return _agreed(plain, shape)
    try:
        if pieces := _labelled(plain):
            sizes = zip(pieces, _sizes(pieces, shape), strict=True)
            return [value for piece, size in sizes for value in _agreed(piece, [size])]
        return _agreed(plain, shape)
    except Unclear as unclear:
        speaks_of_one = str(unclear) in (MESSAGES["number"], MESSAGES["two"])
        raise Unclear(shape_refusal(shape) if speaks_of_one else str(unclear)) from None


def read_letters(text: str, blank: Blank) -> list[str]:
    tidy = _tidy(_short(text))
    readings = _readings(tidy, blank)
    for piece in ("line", "item"):
        if not readings:
            each = [_readings(item, blank) for item in _PATTERNS[piece].findall(tidy)]
            if each and all(each):
                readings = {"".join(sorted(set("".join(map(pick, each))))) for pick in (min, max)}
    if len(readings) != 1:
        raise Unclear(MESSAGES["both" if readings else "letter"])
    letters = list(readings.pop())
    for letter in letters:
        if letter not in blank.options:
            raise Unclear(MESSAGES["offered"].format(letter))
    if blank.kind == "choice" and len(letters) > 1:
        raise Unclear(MESSAGES["one"])
    return letters


def spell_numbers(values: Sequence[float], shape: Sequence[int]) -> str:
    """To 6 significant digits, but with every digit of a whole part."""
    cells = [f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value + 0.0:.6g}" for value in values]
    return in_brackets(cells, shape)


def in_brackets(cells: list[str], shape: Sequence[int]) -> str:
    for length in reversed(shape):
        cells = [f"[{', '.join(cells[at : at + length])}]" for at in range(0, len(cells), length)]
    return cells[0]


def spell_letters(letters: Sequence[str], blank: Blank) -> str:
    """As `read_letters` will read them, even where the options' own texts are letters."""
    return letter_prefix(blank) * bool(letters) + ", ".join(letters)


def letter_prefix(blank: Blank) -> str:
    options = [_apply("option", _tidy(text)) for text in blank.options.values()]
    texts = [_apply("letters", text) for option in options for text in (option, _apply("formula", option))]
    return "option " if any(_PATTERNS["letters"].match(text) for text in texts) else ""


def shape_refusal(shape: Sequence[int]) -> str:
    if len(shape) == 2:
        return MESSAGES["matrix"].format(counted(shape[0], "row"), counted(shape[1], "number"))
    return MESSAGES["vector"].format(counted(math.prod(shape), "number"))


def _short(text: str) -> str:
    if len(text) > LONGEST_ENTRY:
        raise Unclear(MESSAGES["long"])
    return text


@functools.lru_cache(maxsize=1024)
def _tidy(text: str) -> str:
    return _apply("spacing", text.translate(_CHARACTERS).lower())


@functools.lru_cache(maxsize=8192)  # The same options come up on paper after paper.
def _apply(rules: str, text: str) -> str:
    for pattern, rule in _RULES[rules]:
        if pattern.search(text):
            if rule.refusal:
                raise Unclear(rule.refusal)
            text = pattern.sub(rule.replacement, text)
    return text


def _plain(text: str) -> str:
    return _apply("numbers", _tidy(_short(text)))


def _labelled(plain: str) -> list[str]:
    """What follows each label, if the text starts with one and has several."""
    before, *pieces = _PATTERNS["label"].split(plain[1:-1] if _PATTERNS["bracketed"].match(plain) else plain)
    return pieces if len(pieces) > 1 and not before else []


def _sizes(pieces: list[str], shape: Sequence[int]) -> list[int]:
    """A label stands before one number, a row of a matrix or a stretch of a vector."""
    count = math.prod(shape)
    if len(pieces) == count:
        return [1] * count
    sizes = [len(_split(piece.split("=")[-1])[1]) for piece in pieces]
    if sum(sizes) != count or (count not in shape and set(sizes) != {shape[-1]}):
        raise Unclear(shape_refusal(shape))
    return sizes


def _agreed(plain: str, shape: Sequence[int]) -> list[float]:
    """Of several sides of an =, which must agree, the least rounded."""
    sides = plain.split("=")
    while len(sides) > 1 and _PATTERNS["name"].match(sides[0]):
        del sides[0]
    readings = [[(_value(cell), _rounding(cell)) for cell in _cells(side, shape)] for side in sides]
    best = min(readings, key=lambda reading: max(rounding for _, rounding in reading))
    for reading in readings:
        for (value, rounding), (exact, _) in zip(reading, best, strict=True):
            if abs(value - exact) > 0.99 * rounding + 1e-9 * abs(exact):
                raise Unclear(MESSAGES["sides"])
    return [value for value, _ in best]


def _cells(text: str, shape: Sequence[int]) -> list[str]:
    """The text of each number. Commas give more numbers as separators than as decimals, so only one reading fits."""
    if not _PATTERNS["balanced"].match(text):
        raise Unclear(MESSAGES["brackets"])
    count, axes = math.prod(shape), [length for length in shape if length > 1]
    if not axes:
        return [_apply("decimal commas", _apply("scalar", text))]
    text = _apply("array", _apply("vector", text) if len(axes) == 1 else text)
    found, cells = _split(text)
    if found in (axes, [count]):
        _apply("listing commas", text)
        return cells
    if _PATTERNS["decimal comma"].search(text):
        found, cells = _split(_PATTERNS["decimal comma"].sub(".", text))
        if found in (axes, [count]):
            _apply("decimal commas", text)
            return cells
    raise Unclear(MESSAGES["number"])


def _split(text: str) -> tuple[list[int], list[str]]:
    """The shape without its axes of length 1, and the cells. Rows that differ give a shape that fits nothing."""
    for pattern in _PIECES:
        pieces = [piece for piece in pattern.findall(text) if piece != " "]
        if pieces and pieces != [text]:
            shapes, cells = zip(*(_split(piece.strip(" ")) for piece in pieces), strict=True)
            inner = shapes[0] if all(shape == shapes[0] for shape in shapes) else [0]
            return [len(pieces)] * (len(pieces) > 1) + inner, [cell for row in cells for cell in row]
    return _split(text[1:-1]) if _PATTERNS["bracketed"].match(text) else ([], [text])


def _value(cell: str) -> float:
    if _DECIMAL.fullmatch(cell):  # Nearly all are, and need no parser.
        return float(cell)
    try:
        return float(evaluate(_apply("one number", cell).replace("^", "**"), {"e": math.e, "pi": math.pi}))
    except NotArithmetic:
        raise Unclear(MESSAGES["value"]) from None


def _rounding(cell: str) -> float:
    """A unit in the last place of a decimal or a percentage. Anything else is taken to be exact."""
    match = _PATTERNS["rounded"].match(cell)
    return 0.1 ** (len(match[1]) + 2 * len(match[2])) if match else 0.0


def _readings(tidy: str, blank: Blank) -> set[str]:
    """Each set of letters that a text could mean."""
    readings = _options_worded(tidy, blank)
    if match := _PATTERNS["letter and text"].match(_apply("option", tidy)):
        worded = _options_worded(match[2], blank) | _options_worded(_apply("aside", match[2]), blank)
        readings |= worded & {match[1].upper()}
    bare = _apply("letters", tidy)
    if _PATTERNS["letters"].match(bare) or _PATTERNS["run"].match(bare):
        letters = set(bare.upper()) - {" "}
        as_texts = {letter: _options_worded(letter.lower(), blank) for letter in letters}
        if any(as_texts.values()) and "option" not in tidy:
            readings.add("".join(sorted({other for one in letters for other in as_texts[one] or one})))
        is_answer = letters <= set(blank.options) and (blank.kind == "choices" or len(letters) == 1)
        if is_answer or not readings:
            readings.add("".join(sorted(letters)))
    return readings


def _options_worded(tidy: str, blank: Blank) -> set[str]:
    """Those with this very text, or else with this formula, or else with this number, named on one side only."""
    text = _apply("option", tidy)
    options = {letter: _apply("option", _tidy(option)) for letter, option in blank.options.items()}
    if text not in options.values():
        text = _apply("formula", text)
        options = {letter: _apply("formula", option) for letter, option in options.items()}
    if text not in options.values():
        if named := _PATTERNS["named number"].match(text):
            text = "" if named[1].upper() in options else named[2]  # The C of `C = 10` may be a letter.
        else:
            options = {letter: _PATTERNS["named number"].sub(r"\2", option) for letter, option in options.items()}
    return {letter for letter, option in options.items() if text and option == text}
