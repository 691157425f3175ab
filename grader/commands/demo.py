"""`grader demo`."""

import shutil
import sys
from pathlib import Path

import click

from grader.commands.shared import no_sandbox_option, run_apart
from grader.errors import UserError
from grader.text import one_line

_SYNTHETIC = "synthetic-submissions"


@click.command()
@click.option("--out", default="demo", show_default=True, type=click.Path(path_type=Path), metavar="DIR")
@no_sandbox_option
@click.pass_obj
def demo(course_dir: Path | None, out: Path, no_sandbox: bool) -> None:
    """Grade a synthetic class on each of the course's assignments."""
    from grader.authoring.scaffold import create_course
    from grader.authoring.synthetic import synthetic_class
    from grader.course.course import Course

    if course_dir is None and Course.nearest() is None:
        course_dir = out / "starter-course"
        if not course_dir.exists():
            create_course(course_dir)
        click.echo(f"There is no course here, so this uses the starter course, in {one_line(str(course_dir))}.")
    course = Course.find(course_dir)
    course.refuse_inside(out)
    if not course.slugs:
        raise UserError(f"{course.root} has no assignments yet.")
    for slug in course.slugs:
        assignment = course.assignment(slug)
        if assignment.settings.rubric:
            continue
        submissions = out / slug / _SYNTHETIC
        shutil.rmtree(submissions, ignore_errors=True)
        # They are made from the reference, so they are as private as it is.
        (out / slug).mkdir(mode=0o700, parents=True, exist_ok=True)
        submissions.mkdir(mode=0o700)
        (out / slug / ".gitignore").write_text("*\n")
        click.secho(f"\n{one_line(assignment.settings.title)}: a synthetic class", bold=True)
        options = ["--on-time", *["--no-sandbox"] * no_sandbox]
        if assignment.is_exam:
            from grader.commands.exam_demo import demo_exam

            status = demo_exam(course, assignment, out / slug, submissions, options)
        else:
            for student, files in synthetic_class(assignment).items():
                (submissions / student).mkdir()
                for name, source in files.items():
                    (submissions / student / name).write_text(source, encoding="utf-8")
            status = run_apart(course, "grade", "--out", out / slug, "--dry-run", *options, "--", slug, submissions)
        if status:
            sys.exit(status)
