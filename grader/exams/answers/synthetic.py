"""Made-up answer sheets, for the demo and the benchmarks."""

import numpy as np

from grader.exams.answers.keys import letters_entry, numbers_entry, right_entry, slip_entry
from grader.exams.answers.sheet import write_sheet
from grader.questions.arithmetic import NotArithmetic
from grader.questions.comparing import followed
from grader.questions.face import face_of
from grader.questions.records import ChoiceKey, CodeKey, Key, NumberKey, Paper, Question

_BLANK, _KNOWN_MISTAKE = 0.15, 0.6  # Shares of the answers that are not right.


def synthetic_sheet(paper: Paper, skill: float, rng: np.random.Generator) -> str:
    """`skill` is the chance that an answer is right. Wrong numbers are carried into later parts."""
    entries = [entry for question in paper.questions for entry in _entries(question, skill, rng)]
    return write_sheet(face_of(paper), dict(zip((label for label, _, _ in paper.labelled()), entries, strict=True)))


def _entries(question: Question, skill: float, rng: np.random.Generator) -> list[str]:
    entries, earlier = [], dict[str, object]()
    for part in question.parts:
        key, right, roll = part.key, rng.random() < skill, rng.random()
        if not right and roll < _BLANK:
            entries.append("")
        elif isinstance(key, NumberKey):
            values = _worked(key, earlier) if right else _miscalculated(key, roll, rng)
            values = [round(value, key.places) for value in values]
            earlier[part.name] = np.reshape(values, key.shape)
            entries.append(numbers_entry(values, key))
        else:
            entries.append(right_entry(key) if right else _wrong(key, rng))
    return entries


def _worked(key: NumberKey, earlier: dict[str, object]) -> list[float]:
    try:
        return followed(key.follows, earlier) if key.follows else key.values
    except NotArithmetic:
        return key.values


def _miscalculated(key: NumberKey, roll: float, rng: np.random.Generator) -> list[float]:
    if key.slips and roll < _BLANK + _KNOWN_MISTAKE:
        return list(key.slips[rng.integers(len(key.slips))].value)
    return [value + rng.normal() * max(abs(value), 1) / 2 for value in key.values]


def _wrong(key: Key, rng: np.random.Generator) -> str:
    if isinstance(key, ChoiceKey):
        return letters_entry([int(rng.integers(len(key.options)))], key)
    if isinstance(key, CodeKey):
        return key.stub.replace("...", "return 0")
    slips = getattr(key, "slips", [])
    return slip_entry(slips[0], key) if slips else "I am not sure."
