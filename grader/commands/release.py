"""`grader release`."""

import contextlib
from pathlib import Path

import click

from grader.commands.shared import start_batch
from grader.errors import UserError
from grader.text import one_line


@click.command()
@click.argument("slug")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Gets SLUG/ and SLUG.zip.")
@click.pass_obj
def release(course_dir: Path | None, slug: str, out: Path) -> None:
    """Write the handout that students get."""
    from grader.course.course import Course
    from grader.sandbox.launcher import choose_mode

    course = Course.find(course_dir)
    assignment = course.assignment(slug)
    folder = out / slug
    course.refuse_inside(folder)
    course.key_for(slug)  # So that there is a secret to scan for.
    # Only the course's own code runs here.
    with start_batch(course, assignment, b"", choose_mode(sandbox=False)) as batch:
        from grader.authoring.handout import additions, build_handout
        from grader.authoring.leaks import refuse_leaks
        from grader.local.contents import lay_over, write_zip
        from grader.sandbox.lane import Lanes

        if batch.faulty:
            check_id, reason = next(iter(batch.faulty.items()))
            raise UserError(f"The reference fails {check_id}, {reason}")
        with contextlib.closing(Lanes(batch.server)) as lanes:
            handout = build_handout(course, batch.judge, lanes.main)
    kept = additions(folder)  # Staff may have tried a solution in an earlier release.
    refuse_leaks(course, assignment, kept, f"{folder}/")
    remarks = [f"{folder} also holds {', '.join(sorted(kept)[:5])}, which the zip does not."] if kept else []
    for remark in [*lay_over(handout.files, folder), *remarks]:
        click.echo(one_line(remark, 1000))
    archive = out / f"{slug}.zip"
    write_zip(archive, {f"{slug}/{name}": content for name, content in handout.files.items()})
    click.echo(f"Wrote version {handout.version} to {one_line(f'{folder} and {archive}', 9000)}.")
    click.echo("A scan of its files found no solution, hidden check, mistake or secret. Give students the zip.")
