"""`grader grade` and `grader report`."""

from __future__ import annotations

import contextlib
import functools
import os
import time
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.commands.shared import (
    EXISTING_FILE,
    author_option,
    default_output,
    jobs_option,
    no_sandbox_option,
    reveal_options,
    say,
    start_batch,
    with_progress,
)
from grader.errors import UserError
from grader.text import counted, one_line

if TYPE_CHECKING:
    from grader.course.assignment import Assignment
    from grader.course.course import Course
    from grader.gradebook.changes import Grades
    from grader.gradebook.reception import Delivered, Reception
    from grader.gradebook.register import Register
    from grader.sandbox.settings import Mode

_DRY = "This was a dry run, so the gradebook is unchanged."


@click.command()
@click.argument("slug")
@click.argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Default: graded/SLUG in the course.")
@click.option("--roster", type=EXISTING_FILE, help="Who is in the class: a list, or the LMS's own gradebook file.")
@click.option("--times", type=EXISTING_FILE, help="When each handed in, in the columns `student` and `submitted`.")
@click.option("--on-time", is_flag=True, help="Take work as on time if it has no time and is not marked late.")
@click.option("--whole-class", is_flag=True, help="This download and roster take the place of all that is stored.")
@click.option("--dry-run", is_flag=True, help="Show whose score would move, and store nothing in the gradebook.")
@click.option("--keep-higher", is_flag=True, help="Where a regrade lowered a score, keep the earlier one.")
@click.option("--again", is_flag=True, help="Also grade the submissions for which nothing has changed.")
@click.option("--correct", multiple=True, metavar="QUESTION", help="Give an exam's papers this question's present key.")
@author_option
@jobs_option
@reveal_options
@no_sandbox_option
@click.pass_obj
def grade(
    course_dir: Path | None,
    slug: str,
    submissions: Path | None,
    out: Path | None,
    roster: Path | None,
    times: Path | None,
    on_time: bool,
    whole_class: bool,
    dry_run: bool,
    keep_higher: bool,
    again: bool,
    correct: tuple[str, ...],
    author: str,
    jobs: int | None,
    reveal: bool,
    reveal_to: tuple[str, ...],
    no_sandbox: bool,
) -> None:
    """Grade a class, and store the results in the gradebook.

    SUBMISSIONS is a download from Canvas, Moodle, Brightspace, Blackboard or Gradescope, or a folder or zip with a
    folder for each student. For an exam it can also be a spreadsheet of answers, or be left out to mark the stored
    sheets again.
    """
    started = time.monotonic()
    from grader.commands.reporting import report_run
    from grader.course.course import Course
    from grader.gradebook.database import only_run
    from grader.gradebook.reception import Inputs, Reception
    from grader.gradebook.register import Register
    from grader.gradebook.store import open_gradebook
    from grader.reports.folder import DRY_RUN, GRADES, OutputFolder
    from grader.reports.reveal import Reveal, refuse_while_open
    from grader.sandbox.launcher import choose_mode
    from grader.sandbox.settings import ONE_THREAD

    os.environ.update(ONE_THREAD)
    course = Course.find(course_dir)
    assignment = course.assignment(slug)
    if submissions is None and (roster or times or on_time or whole_class or not assignment.is_exam):
        raise click.UsageError("Missing argument 'SUBMISSIONS'.")
    if correct and not assignment.settings.sections:
        raise click.UsageError("--correct is for an exam.")
    mode = None if assignment.is_exam else choose_mode(sandbox=not no_sandbox)
    if submissions and assignment.is_exam:
        from grader.commands import exam_marking

        on_time = on_time or exam_marking.is_typed(assignment, submissions)  # It was sat in the room.
        if not dry_run and (dry_run := exam_marking.keys_would_replace_work(course, assignment, submissions)):
            say("These are the keys, and the gradebook holds students' own sheets, so this will be a dry run.")
    out = out or (None if dry_run else default_output(course, slug))
    if out:
        course.refuse_inside(out)
        if submissions and out.resolve().is_relative_to(submissions.resolve()):
            raise UserError(
                f"{out} is inside the submissions, where it would be taken for a student. Put it elsewhere."
            )

    with contextlib.ExitStack() as stack:
        if not dry_run:
            stack.enter_context(only_run(course, slug))
        book = stack.enter_context(open_gradebook(course, trial=dry_run))
        before = Register(course, book)
        if reveal:
            refuse_while_open(before, slug)
        if dry_run and out and slug in before.slugs and (out / GRADES).exists() and not (out / DRY_RUN).exists():
            raise UserError(f"{out} holds a real run's files, which a dry run must not replace. Leave out `--out`.")
        earlier = _grades_at_stake(before, slug)
        reception = None
        if submissions:
            opener = functools.partial(_open_download, assignment, submissions)
            reception = Reception(before, slug, Inputs(opener, roster, times, on_time, whole_class))
        elif slug not in before.slugs and not correct:
            raise UserError(f"No sheet of {slug} is stored yet. Run `grader grade {slug} SUBMISSIONS`.")
        folder = stack.enter_context(contextlib.closing(OutputFolder(out, slug))) if out else None
        private = [path for path in (submissions, out, roster, times) if path]
        students = reception.students if reception else {each.person.student for each in before.arrivals(slug)}
        if mode and reception:
            graded = _grade_what_changed(course, assignment, reception, mode, private, jobs, again=again)
            unchanged, remarks = len(reception.arrivals) - graded, reception.remarks
        else:
            from grader.commands.exam_marking import mark_exam
            from grader.exams.correction import correct_keys

            say(*correct_keys(course, book, slug, correct) if correct else [])
            if not students:
                return say(*[_DRY] * dry_run)
            due, remarks = mark_exam(
                course, assignment, book, reception, private, jobs, sandbox=not no_sandbox, again=again
            )
            students = students | set(due)
            graded, unchanged = len(due), len(students) - len(due)

        from grader.gradebook.changes import keep_higher_scores, moved_grades

        if keep_higher:
            kept = keep_higher_scores(Register(course, book), slug, students, author)
            say(f"Kept an earlier, higher score for {counted(kept, 'student')}.")
        if dry_run and folder:
            folder.write(DRY_RUN, b"")
        register, remarks = Register(course, book), [*[_DRY] * dry_run, *remarks]
        shown = Reveal.to(register, slug, reveal, reveal_to)
        faults = report_run(course, assignment, register, folder, shown, jobs, students, remarks, earlier.pop(slug, {}))
        say(*moved_grades(earlier, register))
        book.finish_run(slug)

    reused = f" For {unchanged} more, the stored result stands." if unchanged else ""
    confined = f" ({mode.value})" if mode else ""
    say(f"Checked {counted(graded, 'submission')} in {time.monotonic() - started:.1f} s{confined}.{reused}")
    if dry_run:
        say(_DRY)
    if out:
        say(f"Open {out}/index.html")
    if faults:
        raise click.ClickException(f"{counted(faults, 'submission')} met a grader fault, and got no score.")


def _open_download(assignment: Assignment, path: Path, known_ids: Collection[str]) -> Delivered:
    from grader.intake import Download

    if not assignment.is_exam:
        return Download(path, assignment.settings.modules, known_ids, assignment.exports)
    from grader.commands.exam_marking import open_download

    return open_download(assignment, path, known_ids)


def _grades_at_stake(register: Register, slug: str) -> Grades:
    if not (slugs := [other for other in register.slugs if other == slug or other in register.deadlines.due]):
        return {}
    from grader.gradebook.changes import grades  # It imports NumPy, which a first run does beside the fork server.

    return grades(register, slugs)


def _grade_what_changed(
    course: Course,
    assignment: Assignment,
    reception: Reception,
    mode: Mode,
    private: list[Path],
    jobs: int | None,
    *,
    again: bool,
) -> int:
    from grader.gradebook.fingerprints import fingerprint

    current = fingerprint(assignment, mode)
    keys = reception.begin(None if again else current)
    say(*reception.remarks)
    if keys:
        with contextlib.ExitStack() as stack:
            batch = stack.enter_context(
                start_batch(course, assignment, course.key_for(assignment.slug), mode, *private)
            )
            for check_id, reason in batch.faulty.items():
                click.echo(one_line(f"The reference fails {check_id}, {reason}", 1000), err=True)
            label = f"Grading {one_line(assignment.slug)}"
            from grader.gradebook.run import grade_and_store

            for _ in with_progress(grade_and_store(reception, batch, current, keys, jobs), len(keys), label, stack):
                pass
    return len(keys)


@click.command()
@click.argument("slug")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Default: graded/SLUG in the course.")
@jobs_option
@reveal_options
@click.pass_obj
def report(
    course_dir: Path | None, slug: str, out: Path | None, jobs: int | None, reveal: bool, reveal_to: tuple[str, ...]
) -> None:
    """Write the pages and grades.csv again, from the gradebook.

    This runs no code, and covers everyone who has been graded. Use it after `mark`, `extend` or `slip-days`.
    """
    from grader.commands.reporting import open_register, refuse_unready, report_run
    from grader.reports.folder import OutputFolder
    from grader.reports.reveal import Reveal

    with open_register(course_dir, slug) as (course, assignment, register):
        out = out or default_output(course, slug)
        course.refuse_inside(out)
        refuse_unready(register, assignment)
        shown = Reveal.to(register, slug, reveal, reveal_to)
        with contextlib.closing(OutputFolder(out, slug)) as folder:
            faults = report_run(course, assignment, register, folder, shown, jobs)
    say(f"Open {out}/index.html")
    if faults:
        raise click.ClickException(f"{counted(faults, 'submission')} met a grader fault, and got no score.")
