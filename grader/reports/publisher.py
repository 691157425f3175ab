"""An assignment's files, written from the gradebook."""

import contextlib
import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import msgspec

from grader.course.course import Course
from grader.errors import GraderFault
from grader.gradebook.register import Seat
from grader.gradebook.results import unpack_result
from grader.gradebook.settlement import Settlement, settle
from grader.gradebook.store import Gradebook
from grader.grading.pool import run_tasks, worker_count
from grader.grading.result import Result
from grader.questions.records import unpack_paper
from grader.reports import folder
from grader.reports.class_page import class_page
from grader.reports.folder import OutputFolder
from grader.reports.leaderboard import pseudonym
from grader.reports.overview import Glance, Overview
from grader.reports.pages import Pages
from grader.reports.plain import plain_feedback
from grader.reports.reveal import Reveal
from grader.reports.table import Row, grades_csv
from grader.reports.view import StudentView, student_view
from grader.sandbox.settings import Mode

if TYPE_CHECKING:
    from grader.reports.exam_page import ExamPages

_PAGES_PER_TASK = 16  # A trip to a worker costs about as much as a page.


class Publisher:
    def __init__(self, course: Course, slug: str, title: str, book: Gradebook, reveal: Reveal) -> None:
        self._deadlines, self._book, self._reveal = course.deadlines, book, reveal
        self._settled: dict[Seat, Settlement] = {}
        self._key = course.key_for(slug)
        self._editions = book.editions(slug)
        self._parts = list(self._editions[max(self._editions)].parts)
        self._pages = Pages(course.title, title, self._parts)
        self._titles = course.title, title

    def settle(self, seat: Seat) -> Settlement:
        if seat not in self._settled:
            self._settled[seat] = settle(seat, self._deadlines)
        return self._settled[seat]

    def result(self, seat: Seat, stored: bytes | None = None) -> Result:
        """The stored record, with the grade that it comes to today."""
        assert seat.grading
        result = self.settle(seat).applied_to(unpack_result(stored or self._book.result(seat.grading)), seat.person)
        timed = any(check.verdict.timing for check in result.checks)
        result.pseudonym = pseudonym(self._key, result.student) if timed else ""
        return result

    def view(self, seat: Seat, result: Result) -> StudentView:
        return student_view(result, reveal=self._reveal.covers(seat))

    def page(self, seat: Seat, view: StudentView, stored_paper: bytes | None = None) -> bytes:
        if not seat.script:
            return self._pages.feedback(view).encode()
        stored_paper = self._paper(seat) if stored_paper is None else stored_paper
        return self._exam_pages.feedback(view, unpack_paper(stored_paper) if stored_paper else None).encode()

    @functools.cached_property
    def _exam_pages(self) -> "ExamPages":
        from grader.reports.exam_page import ExamPages  # Markdown and LaTeX are slow to import.

        return ExamPages(*self._titles, self._parts)

    def _paper(self, seat: Seat) -> bytes:
        return self._book.paper(seat.script.issue) if seat.script and seat.script.issue else b""

    def text(self, view: StudentView) -> str:
        return plain_feedback(view, self._parts)

    def publish(self, seats: Sequence[Seat], out: OutputFolder, notices: Sequence[str], jobs: int | None) -> None:
        overview, rows = Overview(), self._rows(seats)
        for position, glance in self._write_each(seats, out, jobs):
            if not (glance.attempts or overview.knows(glance.edition)):
                overview.learn(glance.edition, [check.check for check in self.result(seats[position]).checks])
            overview.add(position, glance)
        out.write(folder.GRADES, grades_csv(rows, self._parts))
        used = [self._editions[id] for id in sorted({seat.grading.edition for seat in seats if seat.grading})]
        confinements = filter(None, (edition.fingerprint.confinement for edition in used))
        mode = " or ".join(sorted({Mode[confinement].value for confinement in confinements}))
        faulty = used[-1].faulty if used else {}
        page = class_page(self._pages.templates, rows, self._parts, overview, notices, faulty, mode)
        out.write(folder.INDEX, page.encode())
        if overview.kernels:
            out.write(folder.LEADERBOARD, self._pages.leaderboard(list(overview.kernels.values())).encode())

    def _write_each(self, seats: Sequence[Seat], out: OutputFolder, jobs: int | None) -> Iterator[tuple[int, Glance]]:
        """On every core, yielding in order. Workers are sent each record, since SQLite cannot cross a fork."""

        def write(task: tuple[int, list[tuple[int, bytes, bytes]]]) -> list[tuple[int, Glance]]:
            glances = ((at, self._write_one(seats[at], out, stored, paper)) for at, stored, paper in task[1])
            return [(at, glance) for at, glance in glances if glance]

        graded = ((at, seat, seat.grading) for at, seat in enumerate(seats) if seat.grading)
        records = ((at, self._book.result(grading), self._paper(seat)) for at, seat, grading in graded)
        tasks = enumerate(iter(lambda: list(itertools.islice(records, _PAGES_PER_TASK)), []))
        early, turn = {}, 0
        with contextlib.closing(run_tasks(tasks, worker_count(jobs), lambda _: write)) as finished:
            for (number, _), found in finished:
                if found is None:
                    raise GraderFault("A worker died while writing pages. The grades are stored: run this again.")
                early[number] = found
                while turn in early:
                    yield from early.pop(turn)
                    turn += 1

    def _write_one(self, seat: Seat, out: OutputFolder, stored: bytes, paper: bytes) -> Glance | None:
        assert seat.grading
        result = self.result(seat, stored)
        view, stem = self.view(seat, result), folder.file_stem(result.student)
        out.write(f"{folder.STAFF}/{stem}.json", _json(msgspec.structs.replace(result, student=view.student)))
        out.write(f"{folder.RESULTS}/{stem}.json", _json(view))
        out.write(f"{folder.FEEDBACK}/{stem}.html", self.page(seat, view, paper))
        return Glance.at(result, seat.grading.edition)

    def _rows(self, seats: Sequence[Seat]) -> list[Row]:
        max_score = max((seat.grading.max_score for seat in seats if seat.grading), default=0)
        rows = []
        for seat in seats:
            person, grading, late, settled = seat.person, seat.grading, seat.lateness, self.settle(seat)
            scored = grading.parts if grading and (grading.score is not None or grading.script) else {}
            rows.append(
                Row(
                    student=person.student,
                    name=person.name,
                    file_name=folder.file_stem(person.student) if grading else "",
                    score=settled.score,
                    max_score=grading.max_score if grading else max_score,
                    status=settled.status.value,
                    parts=[scored.get(part) for part in self._parts],
                    attention=settled.attention,
                    days_late=late.days if late and not late.unknown else None,
                )
            )
        return rows


def _json(record: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"
