"""How a question gives up room to stay on one page. It goes by estimates: measuring would double the time to print.

All lengths are in millimetres.
"""

import math

from grader.questions.face import Blank, Posed

_PAGE, _HEADING, _LINE, _TABLE_ROW, _BOX = 245, 12, 5, 6, 9
_SHORTEST_FIGURE, _TALLEST_FIGURE = 55, 110


def boxes_height(blank: Blank) -> int:
    """A long vector runs on over rows of 8."""
    rows = math.ceil(blank.shape[0] / 8) if len(blank.shape) == 1 else math.prod(blank.shape[:1])
    return _BOX * rows if blank.kind in ("number", "text") else 0


def tallest_figure(question: Posed) -> float:
    return min(max(_left_over(question) / max(1, len(question.figures)), _SHORTEST_FIGURE), _TALLEST_FIGURE)


def is_tight(question: Posed) -> bool:
    """Whether it may just fit a page. If so, its only room for working is what is left of that page."""
    return -_PAGE / 5 < _left_over(question) < _PAGE / 4 + _TALLEST_FIGURE * len(question.figures)


def _left_over(question: Posed) -> float:
    return _PAGE - _HEADING - _text_height(question.text, 100) - sum(map(_part_height, question.blanks))


def _part_height(blank: Blank) -> float:
    options = sum(_text_height(option, 85) + 1 for option in blank.options.values())
    return _text_height(blank.prompt, 85) + 2 * _LINE + boxes_height(blank) + options


def _text_height(markdown: str, across: int) -> float:
    """`across` is the characters in a line."""
    height = 0
    for paragraph in markdown.split("\n\n"):
        is_table = paragraph.lstrip().startswith("|")
        height += _TABLE_ROW * len(paragraph.splitlines()) if is_table else _LINE * math.ceil(len(paragraph) / across)
    return height
