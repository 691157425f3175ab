"""`grader demo`."""

import shutil
import subprocess
import sys
from pathlib import Path

import click

from grader.errors import UserError
from grader.text import one_line

_SYNTHETIC = "synthetic-submissions"


@click.command()
@click.option("--out", default="demo", show_default=True, type=click.Path(path_type=Path), metavar="DIR")
@click.option("--no-sandbox", is_flag=True, help="Do not confine the code, which here is the course's own.")
@click.pass_obj
def demo(course_dir: Path | None, out: Path, no_sandbox: bool) -> None:
    """Grade a synthetic class on each of the course's assignments."""
    from grader.authoring.synthetic import synthetic_class
    from grader.course import Course

    course = Course.find(course_dir)
    if not course.slugs:
        raise UserError(f"{course.root} has no assignments yet.")
    for slug in course.slugs:
        assignment = course.assignment(slug)
        submissions = out / slug / _SYNTHETIC
        shutil.rmtree(submissions, ignore_errors=True)
        # They are made from the reference, so they are as private as it is.
        (out / slug).mkdir(mode=0o700, parents=True, exist_ok=True)
        submissions.mkdir(mode=0o700)
        (out / slug / ".gitignore").write_text("*\n")
        for student, files in synthetic_class(assignment).items():
            (submissions / student).mkdir()
            for name, source in files.items():
                (submissions / student / name).write_text(source, encoding="utf-8")

        click.secho(f"\n{one_line(assignment.settings.title)}: a synthetic class", bold=True)
        # A batch imports its assignment's modules, so each gets a process.
        command = [sys.executable, "-m", "grader", "--course", str(course.root), "grade", "--out", str(out / slug)]
        if status := subprocess.call([*command, *["--no-sandbox"] * no_sandbox, "--", slug, str(submissions)]):
            sys.exit(status)
