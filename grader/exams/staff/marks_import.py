"""Reading marking sheets back. Either every row is taken, or none."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.exams.answers.entries import Unclear, is_blank, read_letters, read_numbers
from grader.exams.staff.marking_sheet import ABOUT, DECIDED, NO_CRITERION, Answer, answers_of
from grader.exams.staff.rulings import Ruling, criteria_of
from grader.gradebook.marks import Signature, read_value
from grader.gradebook.marksheet import Row, rows_of, same_value, take_all
from grader.gradebook.records import Entry, Kind
from grader.gradebook.register import Register
from grader.sheets import column_key, read_table
from grader.text import number

_MARKS = [f"mark {count}" for count in range(1, 31)]
_CLEAR = "clear"


def is_marking_sheet(path: Path) -> bool:
    """As against a sheet of points for whole submissions."""

    def is_header(cells: list[str]) -> bool:
        return len(cells) > 1 and not {"script", "student", "studentid", "id"}.isdisjoint(map(column_key, cells))

    return read_table(path, is_header, "`script` or `student`").column("script") is not None


class MarksImport:
    def __init__(self, signature: Signature, *, replace: bool) -> None:
        self._signature, self._replace = signature, replace
        self._taken: dict[tuple[str, str], tuple[Ruling, str]] = {}
        self._entries: list[Entry] = []

    def entries(self, course: Course, exam: Assignment, register: Register, paths: Sequence[Path]) -> list[Entry]:
        rows = [row for path in paths for row in _filled_rows(path)]
        wanted = {_place(row["script"], row["question"]) for _, row in rows}
        found = (answer for answer in answers_of(course, exam, register) if _place(answer.script, answer.id) in wanted)
        answers = {_place(answer.script, answer.id): answer for answer in found}

        def take(row: Row, place: str) -> None:
            if not (answer := answers.get(_place(row["script"], row["question"]))):
                raise UserError(f"{exam.slug} has no answer of `{row['script']}` to `{row['question']}`.")
            self._take(exam.slug, answer, row, place)

        take_all(rows, take)
        return self._entries

    def _take(self, slug: str, answer: Answer, row: Row, place: str) -> None:
        version = re.fullmatch(r".+/(\d{1,16})/([0-9a-f]+)", row["version"].lower())
        if not version or version[2] != answer.digest:
            raise UserError(
                "The `version` does not fit this answer. Either one column was sorted, or the answer or its criteria "
                "have changed since the sheet was written: then empty the row, and mark it in a new sheet."
            )
        then, now = answer.ruling(int(version[1])), answer.ruling()
        ruling = _ruling(answer, row, then)
        if _same(ruling, then) or _same(ruling, now):
            return
        if not (_same(now, then) or self._replace):
            theirs = " + ".join(map(number, now.marks)) or now.reading or now.comment or "nothing"
            raise UserError(f"This conflicts with what that answer was given since: {theirs}. See `--replace`.")
        first, elsewhere = self._taken.setdefault((answer.script, answer.id), (ruling, place))
        if not _same(ruling, first):
            raise UserError(f"This conflicts with {elsewhere}.")
        for seat in answer.seats if first is ruling else []:
            decided = [(Kind.READING, ruling.reading)] * (ruling.reading != now.reading)
            decided += [(Kind.RULING, ruling.comment)] * (ruling[1:] != now[1:])
            for kind, value in decided:
                entry = seat.student.claim(self._signature.entry(kind, slug, seat.person.student, value))
                entry.item, entry.digest = answer.id, answer.digest
                entry.parts = (
                    dict(zip(criteria_of(answer.part), ruling.marks, strict=False)) if kind is Kind.RULING else {}
                )
                self._entries.append(entry)


def _filled_rows(path: Path) -> Iterator[tuple[str, Row]]:
    for place, row in rows_of(path, [*ABOUT, *_MARKS, *DECIDED], "Marks go under `mark 1`, `mark 2` and so on."):
        row |= {column: "" for column in _MARKS if row[column].casefold() == NO_CRITERION}
        if any(row[column] for column in [*_MARKS, "read as", "comment"]):
            yield place, row


def _place(script: str, question: str) -> tuple[str, str]:
    return script.casefold().lstrip("0"), question.casefold()  # A spreadsheet drops the zeros of an id.


def _ruling(answer: Answer, row: Row, before: Ruling) -> Ruling:
    """An empty cell leaves things as they were."""

    def text(column: str, old: str) -> str:
        return "" if row[column] == _CLEAR else row[column] or old

    cells = [row[column] for column in _MARKS]
    marks = [] if cells[0].casefold() == _CLEAR else _marks(answer, cells) if any(cells) else before.marks
    ruling = Ruling(text("read as", before.reading), marks, text("comment", before.comment))
    if ruling.reading:
        _refuse_unreadable(answer, ruling.reading)
    return ruling


def _marks(answer: Answer, cells: list[str]) -> list[float]:
    limits = list(criteria_of(answer.part).values())
    if any(cells[len(limits) :]) or not all(cells[: len(limits)]):
        columns = "`mark 1` alone" if len(limits) == 1 else f"each of `mark 1` to `mark {len(limits)}`"
        raise UserError(f"This answer needs {columns}, with 0 for nothing earned.")
    marks = []
    for column, cell, limit in zip(_MARKS, cells, limits, strict=False):
        mark = read_value(Kind.POINTS, cell)
        if not (isinstance(mark, float) and 0 <= mark <= limit):
            raise UserError(f"`{column}` must be from 0 to {limit:g}, and not {cell}.")
        marks.append(mark)
    return marks


def _refuse_unreadable(answer: Answer, reading: str) -> None:
    blank = answer.blank
    if blank.kind == "rubric":
        raise UserError("Free text takes marks, and nothing under `read as`.")
    try:
        if blank.kind == "number" and not is_blank(reading, blank):
            read_numbers(reading, blank.shape)
        elif blank.options and not is_blank(reading, blank):
            read_letters(reading, blank)
    except Unclear as unclear:
        raise UserError(f"`read as` has `{reading}`. {unclear}") from None


def _same(one: Ruling, other: Ruling) -> bool:
    pairs = [(one.reading, other.reading), (one.comment, other.comment)]
    return all(same_value(*pair) for pair in pairs) and [*map(number, one.marks)] == [*map(number, other.marks)]
