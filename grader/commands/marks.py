"""`grader mark`, `grader marksheet`, `grader withdraw` and `grader show`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.commands.shared import EXISTING_FILE, author_option, new_file, say
from grader.errors import UserError
from grader.text import counted, encodable, number, printable

if TYPE_CHECKING:
    from grader.gradebook.marks import Signature


@click.command()
@click.argument("slug")
@click.argument("student", required=False)
@click.option("--points", metavar="N", help="Points to add, or with a minus sign to take off.")
@click.option("--override", metavar="N", help="The final grade, or with --item the score of that part.")
@click.option("--comment", metavar="TEXT", help="For the student to read.")
@click.option("--item", default="", metavar="NAME", help="What the mark is for. Each item holds one of each kind.")
@click.option("--confirm", is_flag=True, help="You have looked at this submission: it counts, and its marks stand.")
@click.option("--from", "sheets", multiple=True, type=EXISTING_FILE, help="Take marks from a sheet. May be repeated.")
@click.option("--replace", is_flag=True, help="Let a sheet replace marks that were entered since it was written.")
@click.option("--reason", default="", metavar="TEXT", help="For staff. Needed, unless each row of a sheet has one.")
@author_option
@click.pass_obj
def mark(
    course_dir: Path | None,
    slug: str,
    student: str | None,
    points: str | None,
    override: str | None,
    comment: str | None,
    item: str,
    confirm: bool,
    sheets: tuple[Path, ...],
    replace: bool,
    reason: str,
    author: str,
) -> None:
    """Enter points, an override or a comment by hand.

    STUDENT is any id of theirs, or their name. The value `clear` withdraws an earlier one.
    """
    from grader.commands.reporting import open_register
    from grader.gradebook.marks import Marking, Signature, read_value, summary
    from grader.gradebook.marksheet import Import
    from grader.gradebook.records import Kind
    from grader.gradebook.register import Register
    from grader.gradebook.settlement import settle
    from grader.intake.matching import label

    typed = {Kind.POINTS: points, Kind.OVERRIDE: override, Kind.COMMENT: comment}
    values = {kind: read_value(kind, text) for kind, text in typed.items() if text is not None}
    if sheets and (student or values or confirm or item):
        raise click.UsageError("With --from, the sheet gives the students, items and values.")
    if not (sheets or (student and (values or confirm))):
        raise click.UsageError("Give a STUDENT with --points, --override, --comment or --confirm, or else --from FILE.")
    if sheets and _take_marking_sheets(course_dir, slug, sheets, Signature(author, reason), replace):
        say(f"For new pages, run `grader report {slug}`.")
        return
    with open_register(course_dir, slug, writing=True) as (course, assignment, register):
        marking, signature = Marking(register, assignment), Signature(author, reason)
        if student is None:
            entries = Import(register, marking, signature, replace=replace).entries(sheets)
            register.book.add_entries(entries)
            lines = [f"Stored {counted(len(entries), 'new mark')}."]
        else:
            seat, item = register.seat_of(student, slug), marking.item(item)
            current = seat.current()
            lines = [f"This replaces {summary(current[kind, item])}." for kind in values if (kind, item) in current]
            for kind, value in values.items():
                if value is None and (kind, item) not in current:
                    raise UserError(f"There is no entry of {kind.value} to clear{f' for {item}' * bool(item)}.")
            entries = [marking.entry(seat, kind, item, value, signature) for kind, value in values.items()]
            entries += [marking.entry(seat, Kind.CONFIRM, "", "", signature)] * confirm
            register.book.add_entries(entries)
            grade = settle(Register(course, register.book).seat_of(student, slug), course.deadlines)
            lines += [f"The grade of {label(seat.person)} is {number(grade.score) or grade.status.value}."]
            lines += grade.attention
    say(*lines, f"For new pages, run `grader report {slug}`.")


def _take_marking_sheets(
    course_dir: Path | None, slug: str, sheets: tuple[Path, ...], signature: "Signature", replace: bool
) -> bool:
    """Returns whether these are an exam's, with a row for each answer."""
    from grader.course.course import Course

    course = Course.find(course_dir)
    if not (exam := course.assignment(slug)).is_exam:
        return False
    from grader.commands.exam_marking import import_marks
    from grader.exams.staff.marks_import import is_marking_sheet

    if by_answer := any(map(is_marking_sheet, sheets)):
        import_marks(course, exam, sheets, signature, replace)
    return by_answer


@click.command()
@click.argument("slug")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE", help="The CSV file to write.")
@click.option("--item", default="", metavar="NAME", help="What will be marked: `style`, say, or an exam's question.")
@click.option("--split", default=1, type=click.IntRange(1, 100), metavar="N", help="Share the class among N sheets.")
@click.pass_obj
def marksheet(course_dir: Path | None, slug: str, out: Path, item: str, split: int) -> None:
    """Write a spreadsheet to mark in, for `grader mark --from`.

    An exam's has a row for each answer that needs a person, and no names.
    """
    from grader.commands.reporting import open_register
    from grader.gradebook.marks import Marking
    from grader.gradebook.marksheet import write_marksheet

    with open_register(course_dir, slug) as (course, assignment, register):
        say(*filter(None, [register.unfinished(slug)]))
        paths = [out] if split == 1 else [out.with_stem(f"{out.stem}-{count + 1}") for count in range(split)]
        if assignment.is_exam:
            from grader.commands.exam_marking import write_marking_sheets

            return write_marking_sheets(course, assignment, register, paths, item)
        seats = [seat for seat in register.seats(slug) if seat.arrival]
        item = Marking(register, assignment).item(item)
        for path in [new_file(course, path, ".csv") for path in paths]:
            share = seats[paths.index(path) :: split]
            path.write_bytes(write_marksheet(register, slug, share, item))
            say(f"Wrote {path}, for {counted(len(share), 'student')}.")


@click.command()
@click.argument("slug")
@click.argument("student")
@click.option("--reason", required=True, metavar="TEXT", help="For staff.")
@author_option
@click.pass_obj
def withdraw(course_dir: Path | None, slug: str, student: str, reason: str, author: str) -> None:
    """Stop counting a stored submission, such as one that was graded by mistake.

    It stays in the history, and counts again if a download with it is graded.
    """
    from grader.commands.reporting import open_register
    from grader.intake.matching import label

    with open_register(course_dir, slug, writing=True) as (_, _, register):
        seat = register.seat_of(student, slug)
        if seat.arrival is None:
            raise UserError(f"{label(seat.person)} has no submission for {slug}.")
        register.book.withdraw(seat.arrival, encodable(f"by {author}: {reason}"))
    say(f"Withdrew the submission of {label(seat.person)}. A grade that was uploaded stays in the LMS.")


@click.command()
@click.argument("slug")
@click.argument("student")
@click.pass_obj
def show(course_dir: Path | None, slug: str, student: str) -> None:
    """Show staff one student's full result and its history.

    STUDENT is any id of theirs, or their name. The output includes hidden checks.
    """
    from grader.commands.reporting import open_register
    from grader.intake.matching import label
    from grader.reports.history import history_lines
    from grader.reports.publisher import Publisher
    from grader.reports.reveal import Reveal

    with open_register(course_dir, slug) as (course, assignment, register):
        seat = register.seat_of(student, slug)
        publisher = Publisher(course, slug, assignment.settings.title, register.book, Reveal(everyone=True))
        grade = publisher.settle(seat)
        say(f"{label(seat.person)}, {slug}: for staff only", *(f"Attention: {text}" for text in grade.attention), "")
        if seat.grading:
            result = publisher.result(seat)
            click.echo(publisher.text(publisher.view(seat, result)), nl=False)
            for check in result.checks:
                if check.verdict.for_staff:
                    click.echo(printable(f"For staff, on {check.check.id}: {check.verdict.for_staff}"))
        else:
            say(f"Handed in nothing. The grade is {number(grade.score) or 'empty'}.")
        say("", "History", *(f"  {line}" for line in history_lines(register, slug, seat)))
