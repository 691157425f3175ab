"""All that a student sees of a paper before it is marked, in any format, comes from `face_of`."""

import string
from typing import Literal

from msgspec import Struct

from grader.questions.records import ChoiceKey, CodeKey, Key, NumberKey, Paper, Question, TextKey
from grader.text import counted

Kind = Literal["number", "choice", "choices", "text", "code", "rubric"]


class Blank(Struct):
    """The place for one answer."""

    label: str  # Such as 3b.
    prompt: str  # Markdown with LaTeX, as are the options.
    points: float
    kind: Kind
    asks_for: str  # Such as "a number, to 3 decimal places".
    shape: list[int] = []  # Of a number: empty, a vector's or a matrix's.
    options: dict[str, str] = {}  # By capital letter.
    stub: str = ""  # Of code.


class Posed(Struct):
    number: int
    title: str
    points: float
    text: str
    blanks: list[Blank]
    figures: dict[str, bytes]


class Face(Struct):
    course: str
    title: str
    code: str
    student: str  # Empty on a spare or a practice paper, as is the name.
    name: str
    instructions: str
    questions: list[Posed]

    @property
    def blanks(self) -> list[Blank]:
        return [blank for question in self.questions for blank in question.blanks]

    @property
    def points(self) -> float:
        return round(sum(question.points for question in self.questions), 6)


def face_of(paper: Paper, course: str = "", title: str = "") -> Face:
    """An allow-list: nothing of a key or a solution is copied."""
    student, name = (paper.holder.student, paper.holder.name) if paper.holder else ("", "")
    questions = [posed(question, number) for number, question in enumerate(paper.questions, 1)]
    return Face(course, title, paper.code, student, name, paper.instructions, questions)


def posed(question: Question, number: int) -> Posed:
    letters = zip(string.ascii_lowercase, question.parts, strict=False)
    blanks = [blank_for(part.key, f"{number}{letter}", part.prompt, part.points) for letter, part in letters]
    shown = " ".join([question.text, *(blank.prompt for blank in blanks)])
    figures = {name: content for name, content in question.figures.items() if f"]({name})" in shown}
    return Posed(number, question.title, question.points, question.text, blanks, figures)


def letters_of(key: ChoiceKey) -> dict[int, str]:
    """The letter that the paper gives each option."""
    return dict(zip(key.order, string.ascii_uppercase, strict=False))


def blank_for(key: Key, label: str = "", prompt: str = "", points: float = 0) -> Blank:
    blank = Blank(label, prompt, points, "rubric", "a few sentences")
    if isinstance(key, NumberKey):
        blank.kind, blank.asks_for, blank.shape = "number", _numbers(key), key.shape
    elif isinstance(key, ChoiceKey):
        blank.kind, blank.asks_for = (
            ("choices", "every option that applies") if key.several else ("choice", "one option")
        )
        blank.options = {letter: key.options[at] for at, letter in letters_of(key).items()}
    elif isinstance(key, TextKey):
        blank.kind, blank.asks_for = "text", "a word or a short phrase"
    elif isinstance(key, CodeKey):
        blank.kind, blank.asks_for, blank.stub = "code", "Python, with `np` and `math` imported", key.stub
    return blank


def _numbers(key: NumberKey) -> str:
    noun = "number" if key.places else "whole number"
    match key.shape:
        case [rows, columns]:
            what = f"{counted(rows, 'row')} of {counted(columns, noun)}"
        case [length]:
            what = counted(length, noun)
        case _:
            what = f"a {noun}"
    return f"{what}, to {counted(key.places, 'decimal place')}" if key.places else what
