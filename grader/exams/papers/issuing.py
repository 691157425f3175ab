"""Releasing an exam. A paper reaches the output folder only once it is stored."""

import contextlib
import math
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import GraderFault, UserError
from grader.exams.answers.typed import TypingRow, typing_workbook
from grader.exams.papers.documents import Documents, Files
from grader.exams.papers.drawing import Drawer
from grader.exams.papers.ownership import Papers
from grader.gradebook.groups import Enrolment
from grader.gradebook.marks import Signature
from grader.gradebook.reception import store_roster
from grader.gradebook.records import Issue, Kind, resit_item
from grader.gradebook.register import Register
from grader.gradebook.store import Gradebook
from grader.grading.pool import run_tasks, worker_count
from grader.intake.people import Enrolled, Person
from grader.questions.records import Paper, pack_paper, unpack_paper
from grader.reports.folder import Layout, OutputFolder, file_stem
from grader.reports.table import line_cell
from grader.sheets import csv_bytes

STUDENTS = Layout(("students", "keys"), ("class-answers.xlsx",), "papers.csv", ".papers")
SPARES = Layout(("spares", "spare-keys"), ("spare-answers.xlsx",), "spares.csv", ".spares")
PRACTICE = Layout(("practice",), (), "practice.csv", ".practice")
_SAME_CODE = "Two papers drew the code {}. Edit the instructions, and release again."
_LARGEST_CHUNK = 25  # Papers are printed together, since starting the converter costs more than one paper does.


class Order(NamedTuple):
    """One paper to write: for a student, or else the spare or practice paper of a number."""

    holder: Person | None = None
    sitting: int = 0
    number: int = 0
    stored: bytes = b""  # If it was issued before.
    seen: Sequence[bytes] = ()  # The student's papers of earlier sittings.


class Written(NamedTuple):
    order: Order
    row: TypingRow
    folder: str
    paper: bytes  # Empty if it is stored already.


def student_orders(
    course: Course, book: Gradebook, slug: str, roster: list[Enrolled], sitting: int, *, reissue: bool
) -> list[Order]:
    register, issues = Register(course, book, rosters={slug: _enrolled(book, slug, roster)}), book.issues(slug)
    papers, orders = Papers(issues), []
    for row in roster:
        seat = register.seat(register.directory.of_roster_row(slug, row), slug)
        own = [issues[code] for code in papers.issued_to(seat)]
        again = [issue for issue in own if issue.sitting == sitting and not reissue]
        seen = [book.paper(issue.number) for issue in own if issue.sitting < sitting]
        orders.append(Order(row.person, sitting, stored=book.paper(again[-1].number) if again else b"", seen=seen))
    return orders


def spare_orders(book: Gradebook, slug: str, count: int, sitting: int, *, reissue: bool) -> list[Order]:
    issues = (issue for issue in book.issues(slug).values() if issue.sitting == sitting and not reissue)
    known = {issue.spare: issue.number for issue in issues}
    return [Order(None, sitting, at, book.paper(known[at]) if at in known else b"") for at in range(1, count + 1)]


class Release:
    """The papers of one layout. Call `write`, then `store` unless they are for practice, then `folder.commit`."""

    def __init__(self, course: Course, exam: Assignment, layout: Layout, orders: list[Order], out: Path) -> None:
        self._course, self._exam, self._layout, self._orders = course, exam, layout, orders
        self._documents = Documents(course.title, exam.settings.title)
        # Papers that were issued can be written again whatever has become of the bank.
        self._drawer = None if all(order.stored for order in orders) else Drawer(course, exam)
        self.pools = self._drawer.practice_pools() if self._drawer and layout is PRACTICE else []
        if layout is PRACTICE and not self.pools:
            raise UserError(f"No question of {exam.slug} suits practice, where its solution would be shown.")
        self.written: list[Written] = []
        self.folder = OutputFolder(out, exam.slug, layout)

    def write(self, jobs: int | None) -> Generator[Written, None, None]:
        jobs, count = worker_count(jobs), len(self._orders)
        size = max(1, min(_LARGEST_CHUNK, math.ceil(count / jobs)))
        done: dict[int, list[Written]] = {}

        def write_chunk(start: int) -> list[Written]:
            return self._write_papers(self._orders[start : start + size])

        with contextlib.closing(run_tasks(range(0, count, size), jobs, lambda _: write_chunk)) as finished:
            for start, chunk in finished:
                if chunk is None:
                    raise GraderFault("A worker died while writing papers. None was issued: run this again.")
                done[start] = chunk
                yield from chunk
        self.written = [each for start in sorted(done) for each in done[start]]
        self._write_tables()

    def store(self, book: Gradebook, roster: list[Enrolled], signature: Signature, due: str) -> None:
        """The roster is what ties a later submission to its paper. `due` gives each student that deadline."""
        slug = self._exam.slug
        with book.transaction():
            store_roster(book, slug, _enrolled(book, slug, roster), book.rosters().get(slug, []))
            directory, issues = Register(self._course, book).directory, book.issues(slug)
            for order, row, _, paper in self.written:
                decided: list[tuple[Kind, str, float | str]] = []
                if paper:
                    issue, old = Issue(row.code, order.holder, order.sitting, order.number), issues.get(row.code)
                    if old and _whose(old) != _whose(issue):
                        raise GraderFault(_SAME_CODE.format(row.code))
                    issues[row.code] = issue
                    book.add_paper(slug, issue, paper)
                    decided.append((Kind.ISSUED, row.code, order.sitting))
                if due:
                    decided.append((Kind.EXTENSION, resit_item(order.sitting), due))
                if holder := order.holder:
                    student = directory.of_roster_row(slug, Enrolled(holder))
                    for kind, item, value in decided:
                        entry = student.claim(signature.entry(kind, slug, holder.student, value))
                        book.add_entries([msgspec.structs.replace(entry, item=item)])

    def _write_papers(self, orders: list[Order]) -> list[Written]:
        papers, written = list(map(self._paper, orders)), []
        for order, paper, files in zip(orders, papers, self._documents.to_sit(papers), strict=True):
            name = file_stem(order.holder.student) if order.holder else paper.code
            if self._layout is PRACTICE:
                name, files = str(order.number), files | self._documents.solutions(paper, for_staff=False)
            else:
                self._put(f"{self._layout.folders[1]}/{name}", self._documents.key(paper))
            folder = f"{self._layout.folders[0]}/{name}"
            self._put(folder, files)
            row = TypingRow(order.holder, paper.code, [label for label, _, _ in paper.labelled()])
            written.append(Written(order._replace(seen=()), row, folder, b"" if order.stored else pack_paper(paper)))
        return written

    def _paper(self, order: Order) -> Paper:
        if order.stored:
            return msgspec.structs.replace(unpack_paper(order.stored), holder=order.holder)
        assert self._drawer
        if order.holder:
            seen = [question for paper in order.seen for question in unpack_paper(paper).questions]
            return self._drawer.paper(order.holder, order.sitting, seen)
        if self._layout is PRACTICE:
            return self._drawer.practice(order.number, self.pools)
        return self._drawer.spare(order.number, order.sitting)

    def _put(self, folder: str, files: Files) -> None:
        self.folder.make(folder)
        for name, content in files.items():
            self.folder.write(f"{folder}/{name}", content)

    def _write_tables(self) -> None:
        rows = [["student", "name", "email", "paper", "folder"]]
        for each in self.written:
            person = each.order.holder or Person("")
            rows.append(list(map(line_cell, [person.student, person.name, person.email, each.row.code, each.folder])))
        self.folder.write(self._layout.table, csv_bytes(rows))
        for name in self._layout.files:
            self.folder.write(name, typing_workbook([each.row for each in self.written]))


def _whose(issue: Issue) -> tuple[str, int]:
    return issue.holder.student if issue.holder else "", issue.spare


def _enrolled(book: Gradebook, slug: str, roster: list[Enrolled]) -> list[Enrolled]:
    return Enrolment(roster, book.rosters().get(slug, []), []).roster
