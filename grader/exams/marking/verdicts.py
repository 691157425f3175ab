"""One entry against its key."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from grader.checks.failures import Outcome
from grader.errors import GraderFault
from grader.exams.answers.entries import Unclear, is_labelled, read_letters, read_numbers, spell_numbers
from grader.grading.result import Diagnosis, Verdict
from grader.questions.arithmetic import NotArithmetic
from grader.questions.comparing import antecedents, followed, gist, within
from grader.questions.face import Blank, letters_of
from grader.questions.records import ChoiceKey, CodeKey, Formula, Key, NumberKey, Slip, TextKey
from grader.text import counted

RunCode = Callable[[CodeKey, str], Verdict]

_NEXT_TO_NOTHING = 3  # Tolerances.


class Earlier(NamedTuple):
    """What a student gave for an earlier part of the question."""

    label: str
    value: Any  # None if it has yet to be read.
    right: bool
    tolerance: float


class Judged(NamedTuple):
    verdict: Verdict
    share: float = 0
    values: list[float] | None = None


def judge(text: str, key: Key, blank: Blank, earlier: Mapping[str, Earlier], run_code: RunCode) -> Judged:
    try:
        if isinstance(key, NumberKey):
            values = read_numbers(text, key.shape)
            verdict = _numbers(values, key, earlier)
            if verdict.outcome is Outcome.WRONG and is_labelled(text) and _right_in_some_order(values, key, earlier):
                verdict = Verdict(Outcome.PENDING, "Its labels may put the entries in another order.")
            return _whole(verdict, _read_as(spell_numbers(values, key.shape), text), values)
        if isinstance(key, ChoiceKey):
            letters = read_letters(text, blank)
            picked = sorted(at for at, letter in letters_of(key).items() if letter in letters)
            said = _read_as(", ".join(letters), text)
            return _several(picked, key, said) if key.several else _whole(_one(picked, key, earlier), said)
    except Unclear as unclear:
        return Judged(Verdict(Outcome.PENDING, str(unclear)))
    if isinstance(key, TextKey):
        return _whole(_text(gist(text), key))
    if isinstance(key, CodeKey):
        return _whole(run_code(key, text))
    return Judged(Verdict(Outcome.PENDING, "The course staff mark this by hand."))


def no_code(key: CodeKey, source: str) -> Verdict:
    raise GraderFault("No paper has a code question, so there is no sandbox.")


def mistaken(slip: Slip) -> Verdict:
    return Verdict(Outcome.WRONG, diagnosis=Diagnosis(slip.name, slip.hint))


def _read_as(reading: str, written: str) -> str:
    return "" if reading == written.strip() else f"Read as `{reading}`."


def _whole(verdict: Verdict, said: str = "", values: list[float] | None = None) -> Judged:
    verdict.message = f"{said} {verdict.message}".strip()
    return Judged(verdict, float(verdict.outcome is Outcome.PASSED), values)


def _numbers(values: list[float], key: NumberKey, earlier: Mapping[str, Earlier]) -> Verdict:
    if within(values, key.values, key.tolerance):
        return Verdict(Outcome.PASSED)
    slip = next((mistaken(slip) for slip in key.slips if within(values, slip.value, key.tolerance)), None)

    def fits(want: list[float]) -> bool:
        return within(values, want, key.tolerance)

    def is_trivial(source: Earlier) -> bool:
        repeats_it = within(values, np.ravel(source.value).tolist(), 2 * key.tolerance)
        return repeats_it or _is_next_to_nothing(values, key.tolerance)

    carried = _carried(key.follows, earlier, fits, is_slip=bool(slip), is_trivial=is_trivial)
    return carried or slip or _nearly(values, key)


def _right_in_some_order(values: list[float], key: NumberKey, earlier: Mapping[str, Earlier]) -> bool:
    def fits(want: list[float]) -> bool:
        return within(sorted(values), sorted(want), key.tolerance)

    return fits(key.values) or bool(_carried(key.follows, earlier, fits))


def _one(picked: list[int], key: ChoiceKey, earlier: Mapping[str, Earlier]) -> Verdict:
    if picked == key.right:
        return Verdict(Outcome.PASSED)
    slip = next((mistaken(slip) for slip in key.slips if slip.value in picked), None)
    return (
        _carried(key.follows, earlier, lambda want: picked == want, is_slip=bool(slip))
        or slip
        or Verdict(Outcome.WRONG)
    )


def _carried(
    formula: Formula | None,
    earlier: Mapping[str, Earlier],
    fits: Callable[[list[float]], bool],
    *,
    is_slip: bool = False,
    is_trivial: Callable[[Earlier], bool] = lambda _: False,
) -> Verdict | None:
    """The verdict on an entry that follows from the student's own earlier answers, or None if it does not.

    `fits` says whether the entry is a given value, and `is_trivial` whether it took no work to get from an earlier one.
    """
    names = antecedents(formula) if formula else []
    if formula is None or not set(names) <= set(earlier):
        return None
    if unread := [earlier[name].label for name in names if earlier[name].value is None]:
        return Verdict(Outcome.PENDING, f"It may follow from {' and '.join(unread)}, which has yet to be read.")
    wrong = [earlier[name] for name in names if not earlier[name].right]
    if is_slip and not wrong:  # A known mistake is not excused as rounding.
        return None
    try:
        if not fits(followed(formula, {name: earlier[name].value for name in names})):
            return None
    except NotArithmetic:
        return None
    if not wrong:  # Only their rounding has carried over.
        return Verdict(Outcome.PASSED)
    sources = " and ".join(each.label for each in wrong)
    # Otherwise a sheet with 1, or next to nothing, in every box would earn marks.
    if any(_is_next_to_nothing(each.value, each.tolerance) or is_trivial(each) for each in wrong):
        return Verdict(Outcome.PENDING, f"It follows from the answer to {sources}, but only trivially.")
    return Verdict(
        Outcome.PASSED, f"This is right given your own answer to {sources}, so it earns follow-through marks."
    )


def _is_next_to_nothing(value: Any, tolerance: float) -> bool:
    return bool(np.abs(value).max() <= _NEXT_TO_NOTHING * tolerance)


def _nearly(values: list[float], key: NumberKey) -> Verdict:
    for places in range(1, key.places):
        if all(values) and within(values, [round(value, places) for value in key.values], 1e-9):
            hint = f"This is the key rounded, but the paper asks for {counted(key.places, 'decimal place')}."
            return Verdict(Outcome.WRONG, diagnosis=Diagnosis("too-few-places", hint))
    right = sum(within([one], [other], key.tolerance) for one, other in zip(values, key.values, strict=True))
    return Verdict(Outcome.WRONG, f"Right entries: {right} of {len(values)}." * bool(right))


def _several(picked: list[int], key: ChoiceKey, said: str) -> Judged:
    """Ticking everything earns nothing, as ticking nothing does."""
    hits, strays = len(set(picked) & set(key.right)), len(set(picked) - set(key.right))
    share = max(0, hits / len(key.right) - strays / (len(key.options) - len(key.right)))
    if share == 1:
        return Judged(Verdict(Outcome.PASSED, said), share)
    slips = [slip for slip in key.slips if (slip.value in picked) != (slip.value in key.right)]
    verdict = mistaken(slips[0]) if slips else Verdict(Outcome.WRONG)
    verdict.outcome = Outcome.PARTIAL if share else Outcome.WRONG
    verdict.message = f"{said} Right options: {hits} of {len(key.right)}. Wrong ones: {strays}.".strip()
    verdict.notes = list(dict.fromkeys(slip.hint for slip in slips))[1:]
    return Judged(verdict, share)


def _text(written: str, key: TextKey) -> Verdict:
    if written in map(gist, key.accepted):
        return Verdict(Outcome.PASSED)
    unforeseen = Verdict(Outcome.PENDING, "The key does not foresee this answer, so the course staff will read it.")
    return next((mistaken(slip) for slip in key.slips if gist(slip.value) == written), unforeseen)
