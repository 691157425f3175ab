"""What the commands that read the gradebook do alike."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from grader.commands.shared import say, say_kept
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.gradebook.marks import summary
from grader.gradebook.records import Script
from grader.gradebook.register import Register, Seat
from grader.gradebook.store import open_gradebook
from grader.intake.matching import label
from grader.text import counted, some_of

if TYPE_CHECKING:
    from grader.reports.folder import OutputFolder
    from grader.reports.reveal import Reveal

_LISTED = 10


@contextlib.contextmanager
def open_register(
    course_dir: Path | None, slug: str, *, writing: bool = False
) -> Iterator[tuple[Course, Assignment, Register]]:
    """With `writing`, no other command can come between what is read and what is added."""
    course = Course.find(course_dir)
    assignment = course.assignment(slug)
    with open_gradebook(course) as book, book.transaction() if writing else contextlib.nullcontext():
        register = Register(course, book)
        if slug not in register.slugs:
            register.refuse_unfinished(slug)
            raise UserError(f"{slug} has not been graded yet. Run `grader grade {slug} SUBMISSIONS` first.")
        yield course, assignment, register


def report_run(
    course: Course,
    assignment: Assignment,
    register: Register,
    folder: OutputFolder | None,
    reveal: Reveal,
    jobs: int | None,
    only: Collection[str] | None = None,
    remarks: Sequence[str] = (),
    graded_before: Mapping[str, float | None] | None = None,
) -> int:
    """Write the files, and say what staff should know. Returns the number of grader faults."""
    from grader.gradebook.changes import changes
    from grader.reports.folder import CHANGES
    from grader.reports.history import change_lines, changes_csv
    from grader.reports.publisher import Publisher

    slug, everyone = assignment.slug, register.seats(assignment.slug)
    seats = [seat for seat in everyone if only is None or seat.person.student in only or not seat.arrival]
    found = list(cautions(register, slug, seats))
    if others := len(everyone) - len(seats):
        found.append(
            f"The gradebook has {counted(others, 'other submission')} for {slug}, which `report` and `export` include. "
            "If they should not count, add `--whole-class`."
        )
    say(*found)
    if moves := list(changes(register, slug, seats, graded_before or {})):
        listed = moves[:_LISTED] if folder else moves
        say(f"This moves the score of {counted(len(moves), 'student')}:")
        say(*(f"  {line}" for line in change_lines(register, listed)))
        say(*[f"  The rest are in {CHANGES}."] * (len(listed) < len(moves)))

    publisher = Publisher(course, slug, assignment.settings.title, register.book, reveal)
    if folder:
        publisher.publish(seats, folder, [*remarks, *found], jobs)
        if moves:
            folder.write(CHANGES, changes_csv(register, moves))
        say_kept(folder.commit())

    settled = [(seat, publisher.settle(seat)) for seat in seats if seat.arrival]
    unscored = [(seat, grade) for seat, grade in settled if grade.score is None]
    say(f"Graded {len(settled) - len(unscored)} of {counted(len(settled), 'submission')}.")
    by_reason = collections.defaultdict(list)
    for seat, grade in unscored:
        by_reason[f"{grade.status.value}. {grade.attention[0]}"].append(label(seat.person))
    say(*[f"  {some_of(names, 3)}: {reason}" for reason, names in by_reason.items()][:_LISTED])
    _name_some("Handed in nothing", [seat for seat in seats if seat.on_roster and not seat.arrival])
    _name_some("Not on the roster", [seat for seat in seats if seat.on_roster is False and seat.arrival])
    if folder and (flagged := sum(bool(grade.attention) for _, grade in settled)):
        say(f"The class page lists {flagged} for staff attention.")
    return sum(grade.status == "grader fault" for _, grade in unscored)


def refuse_unready(register: Register, assignment: Assignment) -> None:
    """For commands that pass on scores."""
    slug, book = assignment.slug, register.book
    register.refuse_unfinished(slug)
    editions, keys = book.editions(slug), {0, *(issue.number for issue in book.issues(slug).values())}
    scripts = _scripts(register, slug) if assignment.is_exam else []
    if editions[max(editions)].terms != assignment.settings.terms or any(each.issue not in keys for each in scripts):
        raise UserError(f"A key, `drop` or the rubric has changed since {slug} was marked. Run `grader grade {slug}`.")


def holds_only_a_trial(register: Register, slug: str) -> bool:
    """Of an exam, with its own keys."""
    scripts = _scripts(register, slug) if register.book.issues(slug) else []
    return bool(scripts) and all(script.is_key for script in scripts)


def _scripts(register: Register, slug: str) -> list[Script]:
    return [seat.script for seat in register.seats(slug) if seat.script]


def cautions(register: Register, slug: str, seats: Sequence[Seat]) -> Iterator[str]:
    for entry in register.unclaimed(slug):
        yield f"`{entry.student}` fits no one student, so this has no effect: {summary(entry)}."
    if unfinished := register.unfinished(slug):
        yield unfinished
    editions = register.book.editions(slug)
    versions = [editions[seat.grading.edition].fingerprint.assignment for seat in seats if seat.grading]
    if older := sum(version != editions[max(editions)].fingerprint.assignment for version in versions):
        yield f"{counted(older, 'result')} came from another version of the assignment. Grade those submissions again."


def _name_some(heading: str, seats: list[Seat]) -> None:
    if seats:
        say(f"{heading}: {some_of([label(seat.person) for seat in seats])}.")
