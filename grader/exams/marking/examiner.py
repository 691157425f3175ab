"""One stored or arriving submission of an exam, to its result."""

import collections
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from grader.course.assignment import Assignment
from grader.errors import UserError
from grader.exams.answers.sheet import Sheet, read_sheet
from grader.exams.answers.typed import TYPED
from grader.exams.marking.parts import Handed, mark_sheet
from grader.exams.marking.resemblance import KeyIndex
from grader.exams.marking.verdicts import RunCode
from grader.exams.papers.ownership import Sat
from grader.exams.papers.projects import project_paper
from grader.gradebook.records import Entry, Script
from grader.gradebook.store import Gradebook
from grader.grading.result import Result, Status, total
from grader.intake.answer_sheets import SHEET
from grader.intake.matching import label
from grader.questions.records import CodeKey, Paper, unpack_paper
from grader.text import did_you_mean, one_line

_IS_KEY = "This sheet is the staff's key, or was made from it."
_WHOSE_PAPER = "The course staff need to settle which paper this answer sheet is for."


class Candidate(NamedTuple):
    student: str
    digest: str
    script: Script
    sheet: Sheet
    typed: bool
    sat: Sat
    issued: Sequence[str]  # The codes of the student's own papers.
    rulings: Sequence[Entry]


def sheet_in(files: Mapping[str, bytes]) -> tuple[Sheet, bool]:
    """And whether staff typed it. A project has an empty one."""
    if SHEET in files:
        return read_sheet(files[SHEET].decode()), False
    return msgspec.json.decode(files[TYPED], type=Sheet) if TYPED in files else Sheet("", "", {}, {}, []), True


class Examiner:
    """Holds what is known of all the papers, and none of the papers themselves."""

    def __init__(self, exam: Assignment, book: Gradebook) -> None:
        self._exam, self.issues = exam, book.issues(exam.slug)
        self._keys, self._names = KeyIndex(), set[str]()
        self.has_code, self.maximum = False, 0.0
        self.parts: dict[str, float] = {}  # The most that each section is worth on any paper.
        for issue in self.issues.values():
            self._learn(unpack_paper(book.paper(issue.number)))
        if exam.settings.rubric:
            self._learn(project_paper(exam))
        elif not self.issues:
            raise UserError(f"No paper of {exam.slug} has been issued. Run `grader release {exam.slug}` first.")
        for name in sorted(set(exam.settings.drop) - self._names):
            hint = did_you_mean(name, self._names)
            raise UserError(f"{exam.settings_path}: `drop` names `{name}`, which is on no paper that was issued.{hint}")

    def mark(self, candidate: Candidate, stored_paper: bytes, run_code: RunCode) -> Result:
        script = candidate.script
        if script.held or candidate.sat.doubt:
            reasons = one_line(script.held or _WHOSE_PAPER), one_line(script.held or candidate.sat.doubt, 1000)
            return self.unmarked(candidate.student, Status.PENDING, *reasons)
        paper = unpack_paper(stored_paper) if stored_paper else project_paper(self._exam, candidate.digest)
        handed = Handed(candidate.sheet, candidate.typed, script.doubts, candidate.rulings)
        result, unexplained = mark_sheet(paper, handed, self._exam.settings.drop, run_code)
        result.student, result.assignment, result.paper = candidate.student, self._exam.slug, script.paper
        result.notes[:0] = map(one_line, script.notes)
        result.attention += [_IS_KEY] * script.is_key
        code, labels = self._keys.source(paper, unexplained, [script.paper, *candidate.issued])
        if code:
            whose = label(holder) if (holder := self.issues[code].holder) else f"the spare {code}"
            result.attention.append(f"Its wrong answers to {', '.join(labels)} are right on the paper of {whose}.")
        return result

    def unmarked(self, student: str, status: Status, for_student: str, for_staff: str) -> Result:
        notes = [for_student] * bool(for_student)
        return Result(student, self._exam.slug, status, None, self.maximum, [], [], notes, [for_staff])

    def _learn(self, paper: Paper) -> None:
        self._keys.add(paper)
        worth = collections.defaultdict(list)
        for _, question, part in paper.labelled():
            self.has_code |= isinstance(part.key, CodeKey)
            self._names |= {question.id, f"{question.id}/{part.name}"}
            worth[question.section].append(part.points)
        self.parts |= {title: max(total(points), self.parts.get(title, 0)) for title, points in worth.items()}
        self.maximum = total([question.points for question in paper.questions])
