"""Drawing many variants of a question, to tell whether it is fit for an exam."""

import collections
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec
import numpy as np

from grader.errors import UserError
from grader.questions.face import posed
from grader.questions.generator import Generator
from grader.questions.records import ChoiceKey, NumberKey, Part, Question
from grader.questions.rejection import Flaw, Unfit
from grader.reports.markdown import render

_LEAST_SOUND, _LEAST_KEPT = 1 / 5, 1 / 50  # Of the draws that `require` lets through, and of all.
_MOST_GUESSABLE, _ENOUGH_TO_TELL = 0.8, 50
_RENDERED, _PATIENCE = 10, 500


@dataclass
class Screening:
    id: str
    variants: int = 0
    distinct: int = 0
    rejected: collections.Counter[Flaw] = field(default_factory=collections.Counter)
    mistakes: int = 0
    problems: list[str] = field(default_factory=list)
    samples: list[Question] = field(default_factory=list)


def screen(generator: Generator, count: int, rng: np.random.Generator) -> Screening:
    found, variants, reasons = Screening(generator.id), list[Question](), collections.Counter[str]()
    try:
        while len(variants) < count and found.rejected.total() < _PATIENCE + len(variants) / _LEAST_KEPT:
            try:
                variants.append(generator.build(generator.givens(rng), rng))
            except Unfit as unfit:
                found.rejected[unfit.flaw] += 1
                reasons[str(unfit)] += unfit.flaw is not Flaw.UNWANTED
        for question in variants[:_RENDERED]:
            for text in _markdown_in(question):
                render(text)
    except UserError as error:
        found.problems.append(str(error))
        return found

    found.variants, found.samples = len(variants), variants[:_RENDERED]
    found.distinct = len({msgspec.json.encode(question.givens) for question in variants})
    slips = (slip for question in variants for part in question.parts for slip in getattr(part.key, "slips", ()))
    found.mistakes = len({slip.name for slip in slips})
    flawed = reasons.total()
    if len(variants) < _LEAST_SOUND * (len(variants) + flawed):
        found.problems.append(f"{flawed} of {len(variants) + flawed} draws are unfit: {reasons.most_common(1)[0][0]}.")
    elif len(variants) < count:
        found.problems.append(f"`require` lets through under {_LEAST_KEPT:.0%} of the draws.")
    elif not generator.is_fixed and count >= _ENOUGH_TO_TELL:
        found.problems += _guessable(variants)
    return found


def _markdown_in(question: Question) -> Iterator[str]:
    yield from (question.text, question.solution)
    for blank in posed(question, 1).blanks:
        yield from (blank.prompt, *blank.options.values())


def _guessable(variants: list[Question]) -> Iterator[str]:
    """An answer that can be passed on from one student to the next."""

    def written(part: Part) -> object:
        if isinstance(part.key, ChoiceKey):
            return frozenset(map(part.key.order.index, part.key.right))
        return (
            tuple(round(value, part.key.places) for value in part.key.values)
            if isinstance(part.key, NumberKey)
            else None
        )

    for parts in zip(*(question.parts for question in variants), strict=True):
        answer, times = collections.Counter(map(written, parts)).most_common(1)[0]
        if answer is not None and times > _MOST_GUESSABLE * len(variants):
            yield f"`{parts[0].name}` has the same answer in {times} of {len(variants)} variants."
