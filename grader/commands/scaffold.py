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
@click.option("--exam", "kind", flag_value="exam", help="An exam, which draws on the questions in questions/.")
@click.option("--project", "kind", flag_value="project", help="Work that staff mark by rubric alone.")
@click.pass_obj
def new(course_dir: Path | None, slug: str, kind: str | None) -> None:
    """Add an assignment, an exam or a project: a working example to edit."""
    from grader.authoring.scaffold import create_assignment, create_exam, create_project
    from grader.course.course import Course

    root = Course.find(course_dir).root
    if kind == "exam":
        create_exam(root, slug)
        click.echo(f"Made assignments/{slug}, which draws on questions/examples.")
        click.echo(f"Add questions and sections, then run `grader verify {slug}`.")
    elif kind == "project":
        create_project(root, slug)
        click.echo(f"Made assignments/{slug}. Edit its README.md, and the rubric in its assignment.yaml.")
    else:
        create_assignment(root, slug)
        click.echo(f"Made assignments/{slug} and solutions/{slug}.")
        click.echo(f"Edit the reference and the checks, then run `grader stubs {slug}` and `grader verify {slug}`.")
