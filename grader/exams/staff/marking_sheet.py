"""The spreadsheet in which staff mark answers, question by question, without seeing whose they are."""

import collections
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.checks.failures import Outcome
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.exams.answers.keys import right_entry
from grader.exams.papers.codes import script_code
from grader.exams.papers.projects import project_paper
from grader.exams.staff.rulings import Ruling, answer_digest, criteria_of, ruling_on, rulings_of
from grader.gradebook.register import Register, Seat
from grader.gradebook.results import unpack_result
from grader.grading.result import CheckResult
from grader.questions.face import Blank, face_of
from grader.questions.records import Part, Question, RubricKey, unpack_paper
from grader.sheets import csv_bytes, text_cell
from grader.text import number

ABOUT = ["script", "question", "asked", "answer", "guide"]
DECIDED = ["read as", "comment", "version"]
NO_CRITERION = "n/a"


class Answer(NamedTuple):
    seats: list[Seat]  # Several for a group's project.
    script: str
    paper: str
    question: Question
    part: Part
    blank: Blank
    marked: CheckResult

    @property
    def id(self) -> str:
        return self.marked.check.id

    @property
    def digest(self) -> str:
        return answer_digest(self.paper, self.part, self.marked.verdict.written)

    def ruling(self, up_to: float = float("inf")) -> Ruling:
        return ruling_on(
            [entry for entry in rulings_of(self.seats[0]) if entry.number <= up_to], self.id, self.part, self.digest
        )

    @property
    def needs_a_person(self) -> bool:
        waits = self.marked.verdict.outcome is Outcome.PENDING
        return bool(self.marked.check.points) and (waits or any(self.ruling()))


def answers_of(course: Course, exam: Assignment, register: Register) -> Iterator[Answer]:
    key, together = course.key_for(exam.slug), collections.defaultdict(list)
    for seat in register.seats(exam.slug):
        if seat.arrival and (script := seat.script):
            together[seat.arrival.envelope.sender.student, seat.digest, script.paper].append(seat)
    for seats in together.values():
        grading, student = seats[0].grading, seats[0].person.student
        assert grading and grading.script
        if not (checks := unpack_result(register.book.result(grading)).checks):
            continue
        if issue := grading.script.issue:
            paper, name = unpack_paper(register.book.paper(issue)), script_code(key, student)
        else:  # Staff have to find a project's files, so it cannot be anonymous.
            paper, name = project_paper(exam, grading.digest), student
        for (_, question, part), blank, marked in zip(paper.labelled(), face_of(paper).blanks, checks, strict=True):
            yield Answer(seats, name, paper.code, question, part, blank, marked)


def marking_sheets(slug: str, answers: Sequence[Answer], split: int) -> Iterator[tuple[bytes, int]]:
    """Each with its count of answers. They are cut from one sorted list, so that a marker has few questions."""

    def place(answer: Answer) -> tuple[str, str, str]:
        short = answer.blank.kind == "text"  # Equal words stand together.
        return answer.id, answer.marked.verdict.written.casefold() * short, answer.script

    ordered = sorted(answers, key=place)
    for start, end in itertools.pairwise(len(ordered) * share // split for share in range(split + 1)):
        width = max((len(criteria_of(answer.part)) for answer in ordered[start:end]), default=1)
        header = [*ABOUT, *(f"mark {count}" for count in range(1, width + 1)), *DECIDED]
        yield csv_bytes([header, *(_row(slug, answer, width) for answer in ordered[start:end])]), end - start


def _row(slug: str, answer: Answer, width: int) -> list[str]:
    ruling, criteria = answer.ruling(), criteria_of(answer.part)
    marks = [*map(number, ruling.marks)] or [""] * len(criteria)
    latest = max((entry.number for entry in rulings_of(answer.seats[0])), default=0)
    return [
        *map(text_cell, [answer.script, answer.id, _asked(answer), _written(answer), "\n".join(_guide(answer))]),
        *marks,
        *[NO_CRITERION] * (width - len(marks)),
        *map(text_cell, [ruling.reading, ruling.comment, f"{slug}/{latest}/{answer.digest}"]),
    ]


def _asked(answer: Answer) -> str:
    options = [f"{letter}. {text}" for letter, text in answer.blank.options.items()]
    names = ", ".join(filter(None, (seat.person.name for seat in answer.seats)))
    return "\n".join(filter(None, [answer.question.text, answer.blank.prompt, *options])) or names


def _written(answer: Answer) -> str:
    on_paper = answer.seats[0].script and answer.seats[0].script.paper
    elsewhere = f"(See {answer.blank.label} on paper {on_paper}.)" if on_paper else "(See the files.)"
    return answer.marked.verdict.written.rstrip() or elsewhere


def _guide(answer: Answer) -> Iterator[str]:
    verdict, key = answer.marked.verdict, answer.part.key
    for count, (criterion, points) in enumerate(criteria_of(answer.part).items(), 1):
        yield f"Mark {count}, out of {number(points)}: {criterion}"
    if model := right_entry(key):
        yield f"{'A full answer' if isinstance(key, RubricKey) else 'The key'}: {model}"
    if not isinstance(key, RubricKey):
        yield f"As it stands: {verdict.outcome.value}. {verdict.message} {verdict.for_staff}".strip()
