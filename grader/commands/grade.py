"""`grader grade` and `grader report`."""

import contextlib
import time
from pathlib import Path
from typing import Any

import click

from grader.commands.shared import (
    EXISTING_FILE,
    author_option,
    default_output,
    jobs_option,
    no_sandbox_option,
    reveal_options,
    say,
)
from grader.text import counted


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
@click.option("--scheduler", metavar="ADDRESS", help="Grade on the Dask cluster there, such as tls://HOST:8786.")
@author_option
@jobs_option
@reveal_options
@no_sandbox_option
@click.pass_obj
def grade(course_dir: Path | None, /, slug: str, **options: Any) -> None:
    """Grade a class, and store the results in the gradebook.

    SUBMISSIONS is a download from Canvas, Moodle, Brightspace, Blackboard or Gradescope, or a folder or zip with a
    folder for each student. For an exam it can also be a spreadsheet of answers, or be left out to mark the stored
    sheets again.
    """
    started = time.monotonic()
    from grader.commands.grading_run import GradingRun, Options
    from grader.course.course import Course

    _fail_on(GradingRun(Course.find(course_dir), slug, Options(**options)).run(started))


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
    _fail_on(faults)


def _fail_on(faults: int) -> None:
    if faults:
        raise click.ClickException(f"{counted(faults, 'submission')} met a grader fault, and got no score.")
