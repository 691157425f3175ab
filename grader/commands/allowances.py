"""`grader extend` and `grader slip-days`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.commands.shared import author_option, say
from grader.errors import UserError
from grader.text import counted

if TYPE_CHECKING:
    from grader.course.course import Course
    from grader.gradebook.records import Entry

reason_option = click.option("--reason", required=True, metavar="TEXT", help="For staff.")
new_option = click.option("--new", is_flag=True, help="The student is in no download or roster yet.")


@click.command()
@click.argument("slug")
@click.argument("student")
@click.option("--days", type=click.IntRange(0, 1000), metavar="N", help="Days after the due date. 0 withdraws it.")
@click.option("--until", metavar="TIME", help="The new deadline, in the course's time zone.")
@reason_option
@author_option
@new_option
@click.pass_obj
def extend(
    course_dir: Path | None,
    slug: str,
    student: str,
    days: int | None,
    until: str | None,
    reason: str,
    author: str,
    new: bool,
) -> None:
    """Give one student a later deadline.

    STUDENT is any id of theirs, or their name. For the whole class, change `due` in course.yaml.
    """
    from grader.course.course import Course
    from grader.gradebook.lateness import deadline_of
    from grader.gradebook.marks import Signature
    from grader.gradebook.records import Kind

    if (days is None) == (until is None):
        raise click.UsageError("Give either --days or --until.")
    course = Course.find(course_dir)
    deadlines = course.deadlines
    if course.assignment(slug).slug not in deadlines.due:
        raise UserError(f"{slug} has no due date. Add it under `due` in course.yaml.")
    value = float(days or 0) if until is None else deadlines.extended_to(slug, until).isoformat()
    entry = Signature(author, reason).entry(Kind.EXTENSION, slug, student, value)
    who = _grant(course, entry, new=new)
    say(f"{who} may hand in {slug} until {deadlines.spell(deadline_of(deadlines, slug, entry))}.")


@click.command("slip-days")
@click.argument("student", required=False)
@click.option("--all", "everyone", is_flag=True, help="Grant them to every student.")
@click.option("--add", required=True, type=click.IntRange(-1000, 1000), metavar="N", help="Negative takes days back.")
@reason_option
@author_option
@new_option
@click.pass_obj
def slip_days(
    course_dir: Path | None, student: str | None, everyone: bool, add: int, reason: str, author: str, new: bool
) -> None:
    """Grant extra slip days, to one student or to all."""
    from grader.course.course import Course
    from grader.gradebook.marks import Signature
    from grader.gradebook.records import Kind

    if bool(student and student.strip()) == everyone:
        raise click.UsageError("Give either a STUDENT or --all.")
    entry = Signature(author, reason).entry(Kind.SLIP_DAYS, "", student or "", float(add))
    who = _grant(Course.find(course_dir), entry, new=new)
    say(f"{who} has {counted(abs(add), 'slip day')} {'fewer' if add < 0 else 'more'}.")


def _grant(course: Course, entry: Entry, *, new: bool) -> str:
    """Store the entry, and say which grades it moves. Returns who it is for."""
    from grader.gradebook.changes import grades, moved_grades
    from grader.gradebook.register import Register
    from grader.gradebook.store import open_gradebook
    from grader.intake.matching import label

    with open_gradebook(course) as book, book.transaction():
        before = Register(course, book)
        who = entry.student or "Everyone"
        if student := before.directory.find(entry.student, entry.slug) if entry.student else None:
            entry, who = student.claim(entry), label(student.person)
        elif who == entry.student and before.directory.students and not new:
            hint = before.directory.suggest(who)
            raise UserError(f"The gradebook knows no student `{who}`.{hint} If that is their id, add `--new`.")
        earlier = grades(before, course.deadlines.due)
        book.add_entries([entry])
        moved = list(moved_grades(earlier, Register(course, book)))
    say(*moved)
    return who
