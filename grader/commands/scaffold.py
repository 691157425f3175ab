"""`grader init` and `grader new`."""

from pathlib import Path

import click

from grader.text import one_line


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Start a course, with one working assignment."""
    from grader.authoring.scaffold import STARTER_SLUG, create_course

    create_course(folder)
    click.echo(f"Made a course in {one_line(str(folder), 4096)}, with the assignment `{STARTER_SLUG}`.")
    click.echo("In that folder, try `grader verify` and `grader demo`. Keep it private: it holds the solutions.")


@click.command()
@click.argument("slug")
@click.pass_obj
def new(course_dir: Path | None, slug: str) -> None:
    """Add an assignment: a working example to edit."""
    from grader.authoring.scaffold import create_assignment
    from grader.course.course import Course

    create_assignment(Course.find(course_dir).root, slug)
    click.echo(f"Made assignments/{slug} and solutions/{slug}.")
    click.echo(f"Edit the reference and the checks, then run `grader stubs {slug}` and `grader verify {slug}`.")
