"""`grader export`, `grader term` and `grader sources`."""

from pathlib import Path

import click

from grader.commands.shared import EXISTING_FILE, default_output, new_file, reveal_options, say
from grader.errors import UserError
from grader.text import counted, some_of

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("slug")
@click.option("--into", type=EXISTING_FILE, help="The gradebook export or grading worksheet of your LMS.")
@click.option("--out", type=_FOLDER, metavar="DIR", help="Default: graded/SLUG/upload in the course.")
@click.option("--column", metavar="NAME", help="The assignment's column, if its title does not find it.")
@click.option("--missing-as-zero", is_flag=True, help="Give a zero to those who handed in nothing.")
@reveal_options
@click.pass_obj
def export(
    course_dir: Path | None,
    slug: str,
    into: Path | None,
    out: Path | None,
    column: str | None,
    missing_as_zero: bool,
    reveal: bool,
    reveal_to: tuple[str, ...],
) -> None:
    """Write the grades and the feedback to upload to an LMS.

    Without --into, or where the LMS takes no feedback files, this writes a mail merge.
    """
    from grader.commands.reporting import cautions, holds_only_a_trial, open_register, refuse_unready
    from grader.export.exporter import Exporter
    from grader.gradebook.settlement import stale_marks
    from grader.intake.matching import label
    from grader.reports.reveal import Reveal

    if (column or missing_as_zero) and not into:
        raise click.UsageError("--column and --missing-as-zero need --into.")
    with open_register(course_dir, slug) as (course, assignment, register):
        out = out or default_output(course, slug) / "upload"
        course.refuse_inside(out)
        refuse_unready(register, assignment)
        if holds_only_a_trial(register, slug):
            raise UserError(
                f"Only the keys of {slug} have been graded, and their pages give them away. Grade the class."
            )
        if missing_as_zero and (still_open := register.still_open(slug)):
            raise UserError(f"`--missing-as-zero` is too early, as {still_open}.")
        exporter = Exporter(course, assignment, register, Reveal.to(register, slug, reveal, reveal_to))
        say(*cautions(register, slug, exporter.seats))
        if stale := [label(seat.person) for seat in exporter.seats if stale_marks(seat)]:
            say(f"These grades include marks from before the student's latest submission: {some_of(stale)}.")
        if exporter.flagged:
            say(f"The class page lists {exporter.flagged} for staff attention. Look at those before you upload.")
        say(*exporter.into(into, out, column, missing_as_zero) if into else exporter.mail_merge(out))


@click.command()
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE", help="The CSV file to write.")
@click.pass_obj
def term(course_dir: Path | None, out: Path) -> None:
    """Write every student's grades for the term as one table."""
    from grader.commands.reporting import holds_only_a_trial, refuse_unready
    from grader.course.course import Course
    from grader.gradebook.register import Register
    from grader.gradebook.store import open_gradebook
    from grader.reports.term import term_csv

    course = Course.find(course_dir)
    with open_gradebook(course) as book:
        register = Register(course, book)
        if not (slugs := [slug for slug in register.slugs if not holds_only_a_trial(register, slug)]):
            raise UserError(
                "No student's work has been graded yet." if register.slugs else "Nothing has been graded yet."
            )
        for slug in course.slugs:
            register.refuse_unfinished(slug)
            if slug in slugs and any(grading.script for grading in book.gradings(slug).values()):
                refuse_unready(register, course.assignment(slug))
        new_file(course, out, ".csv").write_bytes(term_csv(register, slugs))
    say(f"Wrote {out}, with {counted(len(slugs), 'assignment')}.")


@click.command()
@click.argument("slug")
@click.option("--out", required=True, type=_FOLDER, metavar="DIR")
@click.pass_obj
def sources(course_dir: Path | None, slug: str, out: Path) -> None:
    """Write the students' code, the starter code and the reference, for JPlag, MOSS or Dolos."""
    from grader.commands.reporting import open_register
    from grader.course.assignment import encoded
    from grader.export import write_sources

    with open_register(course_dir, slug) as (course, assignment, register):
        course.refuse_inside(out)
        if assignment.is_exam:
            raise UserError(f"{slug} has no modules to compare.")
        # A group's work appears once, or its members would match each other.
        digests = {arrival.envelope.sender.student: arrival.digest for arrival in register.arrivals(slug)}
        given = {path.name for path in assignment.public_dir.glob("*.py")} | {"conftest.py"}
        given -= set(assignment.stubs)
        own = (
            (student, {name: code for name, code in register.book.sources(digest).items() if name not in given})
            for student, digest in digests.items()
        )
        write_sources(out, own, encoded(assignment.stubs), encoded(assignment.reference_sources))
    say(f"Wrote {counted(len(digests), 'submission')} to {out}. It holds the reference, so keep it private.")
