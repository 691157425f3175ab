"""`grader release`."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from grader.commands.shared import EXISTING_FILE, author_option, jobs_option, refuse_faulty, start_batch
from grader.text import one_line

if TYPE_CHECKING:
    from grader.course.assignment import Assignment
    from grader.course.course import Course

_GRADESCOPE_MINUTES = 10
_VARIANTS = {"moodle": 20, "canvas": 4}  # On Canvas, each is a quiz of its own.


@click.command()
@click.argument("slug")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Gets the files.")
@click.option("--gradescope", is_flag=True, help="Write Gradescope's autograder instead. It holds the solutions.")
@click.option(
    "--minutes",
    type=click.IntRange(1, 40),
    metavar="N",
    help=f"The autograder's timeout, as set on Gradescope. Default: {_GRADESCOPE_MINUTES}.",
)
@click.option("--roster", type=EXISTING_FILE, help="For an exam: who gets a paper.")
@click.option(
    "--resit", type=click.IntRange(1, 99), is_flag=False, flag_value=1, metavar="[N]", help="Papers for a resit."
)
@click.option("--due", metavar="TIME", help="The resit's deadline, if the exam has one.")
@click.option("--spares", type=click.IntRange(1, 10_000), metavar="N", help="Papers with no name, to assign later.")
@click.option("--practice", type=click.IntRange(1, 1000), metavar="N", help="Papers with solutions, which never count.")
@click.option("--reissue", is_flag=True, help="Draw papers that were issued again, from the questions as they are now.")
@click.option("--quiz", type=click.Choice(["moodle", "canvas"], case_sensitive=False), help="Write a quiz to import.")
@click.option("--variants", type=click.IntRange(1, 200), metavar="N", help="Default: 20 for Moodle, 4 for Canvas.")
@author_option
@jobs_option
@click.pass_obj
def release(
    course_dir: Path | None,
    slug: str,
    out: Path,
    gradescope: bool,
    minutes: int | None,
    roster: Path | None,
    resit: int | None,
    due: str | None,
    spares: int | None,
    practice: int | None,
    reissue: bool,
    quiz: Literal["moodle", "canvas"] | None,
    variants: int | None,
    author: str,
    jobs: int | None,
) -> None:
    """Write the handout that students get, the autograder for Gradescope, or an exam's papers."""
    from grader.course.course import Course
    from grader.sandbox.settings import ONE_THREAD

    for option, given, needed, present in [
        ("--minutes", minutes, "--gradescope", gradescope),
        ("--variants", variants, "--quiz", quiz),
        ("--resit", resit, "--roster or --spares", roster or spares),
        ("--due", due, "--resit and --roster", resit and roster),
        ("--reissue", reissue, "--roster or --spares", roster or spares),
    ]:
        if given and not present:
            raise click.UsageError(f"{option} goes with {needed}.")
    course = Course.find(course_dir)
    assignment, papers = course.assignment(slug), bool(roster or spares or practice)
    if (papers or quiz) and not assignment.settings.sections:
        raise click.UsageError(f"{slug} is not an exam, so everyone gets the same handout. Give only --out.")
    if gradescope and assignment.is_exam:
        raise click.UsageError(f"{slug} has no checks for Gradescope to run.")
    if gradescope:
        return _release_autograder(course, assignment, out, minutes or _GRADESCOPE_MINUTES)
    if not assignment.is_exam:
        return _release_handout(course, assignment, out)

    os.environ.update(ONE_THREAD)
    from grader.commands import exam_release

    course.refuse_inside(out)
    if assignment.settings.rubric:
        return exam_release.release_project(course, assignment, out)
    if papers == bool(quiz):
        raise click.UsageError(
            f"{slug} is an exam. Ask for papers with --roster, --spares or --practice, or else --quiz."
        )
    if quiz:
        return exam_release.release_quiz(course, assignment, out, quiz, variants or _VARIANTS[quiz])
    wanted = exam_release.Wanted(roster, resit or 0, due, spares or 0, practice or 0, reissue)
    return exam_release.release_papers(course, assignment, out, wanted, author, jobs)


def _release_autograder(course: Course, assignment: Assignment, out: Path, minutes: int) -> None:
    from grader.sandbox.launcher import choose_mode

    with start_batch(course, assignment, course.key_for(assignment.slug), choose_mode(sandbox=False)) as batch:
        refuse_faulty(batch)
        from grader.gradescope.memory import SIZES_MB, footprint_mb, room_for_a_check

        footprint = footprint_mb(batch.server)
        from grader.gradescope.bundle import SCRIPTS, archive_path, build_bundle
        from grader.grading.scoring import max_score
        from grader.local.contents import write_zip

        archive = archive_path(course, assignment.slug, out)
    files = build_bundle(course, assignment, minutes)
    out.mkdir(parents=True, exist_ok=True)
    write_zip(archive, files, mode=0o600, programs=SCRIPTS)
    click.echo(f"Wrote {one_line(str(archive), 9000)}.")
    click.secho("It holds the solutions. Upload it to Gradescope, and never give it to students.", bold=True)
    click.echo(f"Set the autograder's points to {max_score(batch.judge.checks):g}, and its timeout to {minutes} min.")
    if any(check.timed and not check.hidden for check in batch.judge.checks):
        click.echo("Enable the leaderboard to rank the kernels.")
    usual, room = assignment.settings.limits.memory_mb, room_for_a_check(SIZES_MB[0], footprint)
    if room < usual:
        size = next((size for size in SIZES_MB if room_for_a_check(size, footprint) >= usual), None)
        remedy = f" A container of {size / 1024:g} GB gives it all." if size else ""
        click.echo(f"In the default container a check gets about {round(room, -1)} MB of its {usual:,} MB.{remedy}")


def _release_handout(course: Course, assignment: Assignment, out: Path) -> None:
    from grader.sandbox.launcher import choose_mode

    slug = assignment.slug
    folder = out / slug
    course.refuse_inside(folder)
    course.key_for(slug)  # So that there is a secret to scan for.
    # Only the course's own code runs here.
    with start_batch(course, assignment, b"", choose_mode(sandbox=False)) as batch:
        from grader.authoring.handout import additions, build_handout
        from grader.authoring.leaks import refuse_leaks
        from grader.local.contents import lay_over, write_zip
        from grader.sandbox.lane import Lanes

        refuse_faulty(batch)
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
