"""A paper as it was issued. It is all data, so marking it needs neither the generators nor the references.

The gradebook stores these, so a field may be added only with a default.
"""

import string
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from grader.intake.people import Person

Frozen = Any  # From `plain.freeze`.


class Slip(Struct):
    """What a known mistake leads to in one variant: numbers, an option, a text, or a result for each case."""

    name: str
    value: Frozen
    hint: str


class Formula(Struct):
    """Arithmetic on the answers to earlier parts, by name, and on constants."""

    text: str
    constants: dict[str, Frozen] = {}


class NumberKey(Struct, tag="number"):
    values: list[float]  # Row by row.
    shape: list[int]  # Empty for one number.
    places: int
    tolerance: float
    slips: list[Slip] = []
    follows: Formula | None = None


class ChoiceKey(Struct, tag="choice"):
    options: list[str]  # In Markdown, as the generator listed them. Everything else here counts by this order.
    order: list[int]  # As the paper shows them.
    right: list[int]
    several: bool = False
    slips: list[Slip] = []
    follows: Formula | None = None


class TextKey(Struct, tag="text"):
    accepted: list[str]
    slips: list[Slip] = []


class CodeKey(Struct, tag="code"):
    function: str
    stub: str
    solution: str
    arguments: list[Frozen]  # A tuple for each case.
    expected: list[Frozen]
    slips: list[Slip] = []


class RubricKey(Struct, tag="rubric"):
    criteria: dict[str, float]  # What each is worth.
    model: str  # A full answer, as plain text.


Key = NumberKey | ChoiceKey | TextKey | CodeKey | RubricKey


class Part(Struct):
    name: str
    prompt: str  # Markdown.
    points: float
    key: Key


class Question(Struct):
    """One variant of a question."""

    id: str  # As topic/name.
    title: str
    text: str  # Markdown with LaTeX, as is the solution.
    parts: list[Part]
    solution: str
    figures: dict[str, bytes] = {}  # By the file name that the Markdown gives.
    givens: dict[str, Frozen] = {}
    section: str = ""
    html: str = ""  # Of its text, which is slow to render and is on every feedback page.

    @property
    def points(self) -> float:
        return round(sum(part.points for part in self.parts), 6)


class Paper(Struct):
    code: str
    sitting: int  # 1, or more for a resit. 0 if it never counts.
    holder: Person | None
    instructions: str  # Markdown.
    questions: list[Question]

    def labelled(self) -> Iterator[tuple[str, Question, Part]]:
        """Each part under the label that the paper and the answer sheet give it, such as 3b."""
        for number, question in enumerate(self.questions, 1):
            for letter, part in zip(string.ascii_lowercase, question.parts, strict=False):
                yield f"{number}{letter}", question, part


def pack_paper(paper: Paper) -> bytes:
    return zlib.compress(msgspec.json.encode(paper), 1)


def unpack_paper(compressed: bytes) -> Paper:
    return msgspec.json.decode(zlib.decompress(compressed), type=Paper)


def part_id(question: Question, part: Part) -> str:
    return f"{question.id}::{part.name}"
