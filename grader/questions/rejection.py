"""Turning down a draw of numbers, so that another is made."""

import enum
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class Flaw(str, enum.Enum):
    UNWANTED = "turned down by `require`"
    TIE = "a tie, or nearly singular"
    SINGULAR = "singular or undefined"
    DUPLICATE = "duplicate options"
    UNWIELDY = "unfit for hand calculation"
    LAX = "a listed mistake would be accepted"
    CONFUSED = "two mistakes give one answer"


class Unfit(Exception):
    def __init__(self, flaw: Flaw, detail: str = "") -> None:
        super().__init__(flaw.value + f" ({detail})" * bool(detail))
        self.flaw = flaw


def require(condition: object) -> None:
    """Draw again unless this holds."""
    if not condition:
        raise Unfit(Flaw.UNWANTED)


def largest(scores: Mapping[T, float], margin: float = 0.01) -> T:
    """The key of the highest score. Draws again unless it leads by `margin`, so that rounding cannot change it."""
    first, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    if not scores[first] - scores[second] >= margin:
        raise Unfit(Flaw.TIE)
    return first


def smallest(scores: Mapping[T, float], margin: float = 0.01) -> T:
    return largest({key: -score for key, score in scores.items()}, margin)
