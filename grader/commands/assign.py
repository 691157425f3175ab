"""`grader assign`."""

from pathlib import Path

import click

from grader.commands.shared import author_option, say
from grader.text import some_of


@click.command()
@click.argument("slug")
@click.argument("student")
@click.argument("paper")
@click.option("--reason", default="the paper that they sat", metavar="TEXT", help="For staff.")
@author_option
@click.pass_obj
def assign(course_dir: Path | None, slug: str, student: str, paper: str, reason: str, author: str) -> None:
    """Say which exam paper a student sat, such as a spare.

    STUDENT is any id of theirs, or their name. PAPER is the code on each of its pages, or `clear`.
    """
    from grader.commands.exam_marking import apply_decisions
    from grader.course.course import Course
    from grader.exams.papers.ownership import Papers
    from grader.gradebook.database import only_run
    from grader.gradebook.marks import Signature, summary
    from grader.gradebook.register import Register
    from grader.gradebook.store import open_gradebook

    course = Course.find(course_dir)
    exam = course.assignment(slug)
    with only_run(course, slug), open_gradebook(course) as book:
        with book.transaction():
            register = Register(course, book)
            entries = Papers(book.issues(slug)).assignment(register, slug, student, paper, Signature(author, reason))
            book.add_entries(entries)
        for entry in entries:
            say(f"{entry.student}: {summary(entry)}.")
            seats = (seat for seat in register.seats(slug) if seat.person.student != entry.student)
            scripts = ((seat.person.student, seat.script) for seat in seats)
            if others := [key for key, script in scripts if script and entry.value and script.paper == entry.value]:
                say(f"That is also the paper of the sheet from {some_of(others)}.")
        apply_decisions(course, exam, book)
