"""Turning down a draw of numbers, so that another is made."""

import contextlib
import contextvars
import enum
from collections.abc import Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")

_CAN_DRAW_AGAIN = contextvars.ContextVar("can draw again", default=True)


class Flaw(str, enum.Enum):
    UNWANTED = "turned down by `require`"
    TIE = "a tie, or nearly singular"
    SINGULAR = "singular or undefined"
    DUPLICATE = "duplicate options"
    ALL_OR_NONE = "every option is right, or none"
    UNWIELDY = "unfit for hand calculation"
    LAX = "a mistake within tolerance"
    CONFUSED = "two mistakes alike"


class Unfit(Exception):
    def __init__(self, flaw: Flaw, detail: str = "") -> None:
        super().__init__(flaw.value + f" ({detail})" * bool(detail))
        self.flaw = flaw


@contextlib.contextmanager
def already_issued() -> Iterator[None]:
    """Numbers that a student has seen need a key, whether or not the generator would draw them today."""
    token = _CAN_DRAW_AGAIN.set(False)
    try:
        yield
    finally:
        _CAN_DRAW_AGAIN.reset(token)


def require(condition: object) -> None:
    """Draw again unless this holds."""
    if not condition and _CAN_DRAW_AGAIN.get():
        raise Unfit(Flaw.UNWANTED)


def largest(scores: Mapping[T, float], margin: float = 0.01) -> T:
    """The key of the highest score. Draws again unless it leads by `margin`, so that rounding cannot change it."""
    first, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    if not scores[first] - scores[second] >= margin:
        raise Unfit(Flaw.TIE)
    return first


def smallest(scores: Mapping[T, float], margin: float = 0.01) -> T:
    return largest({key: -score for key, score in scores.items()}, margin)
