"""The tests that a variant passes before it is put on any paper."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.questions.answers import agree
from grader.questions.arithmetic import NotArithmetic
from grader.questions.comparing import antecedents, followed, gist, within
from grader.questions.plain import thaw
from grader.questions.records import ChoiceKey, CodeKey, Key, NumberKey, Part, Question, RubricKey, Slip, TextKey
from grader.questions.rejection import Flaw, Unfit

MAX_DIGITS, MAX_ANSWER = 4, 1e9
_NUDGE = 1e-7
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def refuse_faulty_keys(parts: Sequence[Part]) -> None:
    """Raises ValueError, since these are faults of the generator and not of one draw."""
    earlier: dict[str, Any] = {}
    for part in parts:
        key = part.key
        if isinstance(key, NumberKey | ChoiceKey) and key.follows:
            _check_formula(part.name, key, earlier)
        if isinstance(key, NumberKey):
            earlier[part.name] = np.reshape(key.values, key.shape)
        if isinstance(key, RubricKey) and not math.isclose(sum(key.criteria.values()), part.points):
            raise ValueError(f"The criteria of `{part.name}` do not add up to its {part.points:g} points.")


def refuse_unfit_keys(parts: Sequence[Part]) -> None:
    for part in parts:
        key = part.key
        if isinstance(key, NumberKey):
            _check_size(part.name, key)
        if isinstance(key, ChoiceKey) and len({"".join(text.split()) for text in key.options}) < len(key.options):
            raise Unfit(Flaw.DUPLICATE, part.name)
        if not isinstance(key, RubricKey):
            _check_slips(part.name, key)


def refuse_unwieldy_text(question: Question) -> None:
    for number in _NUMBER.findall(" ".join([question.text, *(part.prompt for part in question.parts)])):
        if len(number.replace(".", "").strip("0")) > MAX_DIGITS:
            raise Unfit(Flaw.UNWIELDY, f"it shows {number}")


def refuse_ties(parts: Sequence[Part], givens: dict[str, Any], solve: Callable[[dict[str, Any]], list[Part]]) -> None:
    """References break ties silently. One shows as a jump in the key when the given floats move by a hair."""
    if not any(isinstance(part.key, NumberKey | ChoiceKey) for part in parts) or not any(_floats_in(givens)):
        return
    for step in (_NUDGE, -_NUDGE):
        try:
            nudged = solve(_nudged(givens, step, np.random.default_rng(0)))
        except Exception:  # As for a probability that went below 0, which says nothing of ties.
            continue
        for part, other in zip(parts, nudged, strict=True):
            if _jumped(part.key, other.key):
                raise Unfit(Flaw.TIE, part.name)


def _check_formula(name: str, key: NumberKey | ChoiceKey, earlier: dict[str, Any]) -> None:
    assert key.follows
    try:
        named = antecedents(key.follows)
        if not named or not set(named) <= set(earlier):
            raise NotArithmetic(f"it must name earlier Number parts, and those are: {', '.join(earlier) or 'none'}")
        value = followed(key.follows, earlier)
    except NotArithmetic as error:
        raise ValueError(f"`{name}` cannot follow `{key.follows.text}`: {error}.") from None
    want, tolerance = (key.values, key.tolerance / 10) if isinstance(key, NumberKey) else (key.right, 0)
    if not within(value, want, tolerance):
        raise ValueError(f"`{name}` follows `{key.follows.text}`, which gives {value}, but its key is {want}.")


def _check_size(name: str, key: NumberKey) -> None:
    size = max(map(abs, key.values))
    exact = within(key.values, [round(value, key.places) for value in key.values], 1e-9)
    if size > MAX_ANSWER or (not exact and (size < 10 * key.tolerance or not key.places)):
        raise Unfit(Flaw.UNWIELDY, f"`{name}` is {size:.3g}, to {key.places} places")


def _check_slips(name: str, key: NumberKey | ChoiceKey | TextKey | CodeKey) -> None:
    def alike(one: Any, other: Any) -> bool:
        if isinstance(key, NumberKey):  # Twice, since the mistaken value is rounded too.
            return within(one, other, 2 * key.tolerance)
        if isinstance(key, CodeKey):
            return agree(thaw(one), thaw(other))
        return gist(one) == gist(other) if isinstance(key, TextKey) else bool(one == other)

    def is_accepted(slip: Slip) -> bool:
        if isinstance(key, ChoiceKey):
            return not key.several and slip.value in key.right
        if isinstance(key, TextKey):
            return any(alike(slip.value, text) for text in key.accepted)
        return alike(slip.value, key.values if isinstance(key, NumberKey) else key.expected)

    for slip in filter(is_accepted, key.slips):
        raise Unfit(Flaw.LAX, f"{name}: {slip.name}")
    for one, other in itertools.combinations(key.slips, 2):
        if one.name != other.name and alike(one.value, other.value):
            raise Unfit(Flaw.CONFUSED, f"{name}: {one.name} and {other.name}")


def _jumped(key: Key, other: Key) -> bool:
    if isinstance(key, NumberKey) and isinstance(other, NumberKey):
        return not within(key.values, other.values, max(key.tolerance / 4, 1e-3 * (not key.places)))
    return isinstance(key, ChoiceKey) and isinstance(other, ChoiceKey) and key.right != other.right


def _is_float(value: Any) -> bool:
    return isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f")


def _floats_in(value: Any) -> Iterator[bool]:
    yield _is_float(value)
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from _floats_in(item)


def _nudged(value: Any, step: float, rng: np.random.Generator) -> Any:
    if isinstance(value, dict):
        return {key: _nudged(item, step, rng) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_nudged(item, step, rng) for item in value)
    return value + step * rng.normal(size=np.shape(value) or None) if _is_float(value) else value
