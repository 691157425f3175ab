"""What `grade`, `mark`, `marksheet` and `assign` do for an exam."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from grader.commands.reporting import holds_only_a_trial, refuse_unready
from grader.commands.shared import new_file, say, with_progress
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import GraderFault, UserError
from grader.gradebook.database import only_run
from grader.gradebook.register import Register
from grader.gradebook.store import Gradebook, open_gradebook
from grader.intake import Download
from grader.intake.answer_sheets import SHEET
from grader.sandbox.launcher import choose_mode
from grader.sandbox.settings import Mode
from grader.text import counted, did_you_mean, one_line

if TYPE_CHECKING:
    from grader.gradebook.marks import Signature
    from grader.gradebook.reception import Delivered, Reception

_SPREADSHEETS = (".xlsx", ".csv", ".tsv", ".txt", ".xls", ".ods")


def is_typed(exam: Assignment, path: Path) -> bool:
    return bool(exam.settings.sections) and path.is_file() and path.suffix.lower() in _SPREADSHEETS


def open_download(exam: Assignment, path: Path, known_ids: Collection[str] = ()) -> Delivered:
    from grader.exams.answers.typed import TypedAnswers

    return (
        TypedAnswers(path)
        if is_typed(exam, path)
        else Download(path, [SHEET] * bool(exam.settings.sections), known_ids)
    )


def keys_would_replace_work(course: Course, exam: Assignment, path: Path) -> bool:
    from grader.exams.answers.keys import is_key

    if not exam.settings.sections or is_typed(exam, path):
        return False
    with open_gradebook(course) as book:
        register = Register(course, book)
        if exam.slug not in register.slugs or holds_only_a_trial(register, exam.slug):
            return False
    download = open_download(exam, path)
    return 2 * sum(is_key(download.submission(key)) for key in download.students) >= len(download.students)


def mark_exam(
    course: Course,
    exam: Assignment,
    book: Gradebook,
    reception: Reception | None = None,
    private: Sequence[Path] = (),
    jobs: int | None = None,
    *,
    sandbox: bool = True,
    again: bool = False,
) -> tuple[list[str], list[str]]:
    """Returns who was marked, and remarks for staff."""
    from grader.exams.marking.run import ExamRun

    run = ExamRun(course, exam, book, functools.partial(choose_mode, sandbox=sandbox))
    due = run.prepare(reception, again=again)
    remarks = [*(reception.remarks if reception else []), *run.remarks]
    say(*remarks)
    with contextlib.ExitStack() as stack:
        for _ in with_progress(run.mark(jobs, *private), len(due), f"Marking {one_line(exam.slug)}", stack):
            pass
    return due, remarks


def apply_decisions(course: Course, exam: Assignment, book: Gradebook) -> None:
    """Mark again the sheets that staff have just decided something about, confined as they were last time."""
    if exam.slug not in Register(course, book).slugs:
        return
    editions = book.editions(exam.slug)
    due, _ = mark_exam(course, exam, book, sandbox=editions[max(editions)].fingerprint.confinement != Mode.NONE.name)
    if not book.queue(exam.slug):
        book.finish_run(exam.slug)
    statuses = [seat.grading.status for seat in Register(course, book).seats(exam.slug) if seat.grading]
    say(f"Marked {counted(len(due), 'submission')} again. Still pending: {statuses.count('pending')}.")
    if faults := statuses.count("grader fault"):
        raise GraderFault(f"{counted(faults, 'submission')} met a grader fault. Run `grader grade {exam.slug}`.")


def import_marks(course: Course, exam: Assignment, paths: Sequence[Path], signature: Signature, replace: bool) -> None:
    from grader.exams.staff.marks_import import MarksImport

    signature = signature._replace(reason=signature.reason or "from a marking sheet")
    with only_run(course, exam.slug), open_gradebook(course) as book:
        with book.transaction():
            entries = MarksImport(signature, replace=replace).entries(course, exam, Register(course, book), paths)
            book.add_entries(entries)
        say(f"Stored {counted(len(entries), 'new mark')}.")
        apply_decisions(course, exam, book)


def write_marking_sheets(course: Course, exam: Assignment, register: Register, paths: list[Path], item: str) -> None:
    """An `item` names a question, of which every answer is then listed."""
    from grader.exams.staff.marking_sheet import answers_of, marking_sheets

    refuse_unready(register, exam)
    answers, names = [], set[str]()
    for answer in answers_of(course, exam, register):
        own = {answer.question.id, answer.id, f"{answer.question.id}/{answer.part.name}"}
        names |= own
        answers += [answer] * (item in own if item else answer.needs_a_person)
    if item and not answers:
        raise UserError(f"No sheet of {exam.slug} has a question `{item}`.{did_you_mean(item, names)}")
    if not answers:
        say("No answer needs a person. To look over those to one question, name it with `--item`.")
        return
    sheets = marking_sheets(exam.slug, answers, len(paths))
    for path, (content, count) in zip([new_file(course, path, ".csv") for path in paths], sheets, strict=True):
        path.write_bytes(content)
        say(f"Wrote {path}, with {counted(count, 'answer')}.")
    say(f"Fill in the marks, and run `grader mark {exam.slug} --from FILE`. The sheet holds keys, so keep it private.")
