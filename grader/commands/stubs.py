"""`grader stubs`."""

import shutil
import tempfile
from pathlib import Path

import click

from grader.errors import UserError
from grader.text import one_line


@click.command()
@click.argument("slugs", nargs=-1, metavar="[SLUG]...")
@click.option("--check", is_flag=True, help="Write nothing, and fail if a stub is out of step.")
@click.pass_obj
def stubs(course_dir: Path | None, slugs: tuple[str, ...], check: bool) -> None:
    """Generate the stub modules from the reference solutions."""
    from grader.authoring.stubs import stale_stubs
    from grader.course.course import Course

    course = Course.find(course_dir)
    stale = {
        path: text for slug in slugs or course.slugs for path, text in stale_stubs(course.assignment(slug)).items()
    }
    if check and stale:
        raise UserError(f"Out of step with the reference: {', '.join(map(str, stale))}. Run `grader stubs`.")
    for path, text in stale.items():
        said = f"Wrote {path}"
        if path.exists():  # It may have been edited in mistake for the reference, which has the same name.
            backup = Path(tempfile.mkdtemp(prefix="old-stub-", dir=course.private_folder()), path.name)
            said += f", and kept the old one as {shutil.copy(path, backup)}"
        path.write_text(text, encoding="utf-8")
        click.echo(one_line(said, 9000))
    if not stale:
        click.echo("The stubs are in step with the references.")
