"""`grader demo` for an exam: its whole course of life, for a synthetic class."""

import csv
import shutil
from pathlib import Path

import numpy as np

from grader.commands.shared import run_apart
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.exams.answers.synthetic import synthetic_sheet
from grader.exams.staff.marking_sheet import answers_of
from grader.exams.staff.rulings import criteria_of
from grader.gradebook.register import Register
from grader.gradebook.store import open_gradebook
from grader.intake.answer_sheets import SHEET
from grader.questions.records import unpack_paper
from grader.sheets import csv_bytes

_STUDENTS = 12


def demo_exam(course: Course, exam: Assignment, out: Path, sheets: Path, options: list[str]) -> int:
    """Returns an exit status. Papers are stored when issued, so this works in a course of its own."""
    slug, scratch, rng = exam.slug, _scratch_course(course, out / "course"), np.random.default_rng(0)
    roster, marks = scratch.root / "roster.csv", scratch.root / "marks.csv"
    roster.write_bytes(csv_bytes([["student"], *([f"synthetic-{at + 1:02}"] for at in range(_STUDENTS))]))
    if status := run_apart(scratch, "release", "--roster", roster, "--out", out / "papers", "--", slug):
        return status
    with open_gradebook(scratch) as book:
        for issue, skill in zip(book.issues(slug).values(), np.linspace(1, 0.3, _STUDENTS), strict=True):
            assert issue.holder
            (sheets / issue.holder.student).mkdir()
            sheet = synthetic_sheet(unpack_paper(book.paper(issue.number)), skill, rng)
            (sheets / issue.holder.student / SHEET).write_text(sheet, encoding="utf-8")
    if status := run_apart(scratch, "grade", "--out", out, *options, "--", slug, sheets):
        return status
    if run_apart(scratch, "marksheet", "--out", marks, "--", slug) or not marks.exists():
        return 0
    _fill_in(scratch, exam, marks, rng)
    return run_apart(scratch, "mark", "--from", marks, "--author", "demo", "--", slug) or run_apart(
        scratch, "report", "--reveal", "--out", out, "--", slug
    )


def _scratch_course(course: Course, root: Path) -> Course:
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir()
    (root / "course.yaml").write_text("title: Demonstration\n")
    for folder in ("assignments", "solutions", "questions"):
        (root / folder).symlink_to(course.root / folder)
    return Course.find(root)


def _fill_in(course: Course, exam: Assignment, path: Path, rng: np.random.Generator) -> None:
    """Made-up marks, in place of a marker's."""
    with open_gradebook(course) as book:
        parts = {(answer.script, answer.id): answer.part for answer in answers_of(course, exam, Register(course, book))}
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        for count, points in enumerate(criteria_of(parts[row["script"], row["question"]]).values(), 1):
            row[f"mark {count}"] = points * (rng.random() < 0.7)
        row["comment"] = "A synthetic mark."
    path.write_bytes(csv_bytes([rows[0], *(row.values() for row in rows)]))
