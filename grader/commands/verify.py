"""`grader verify`."""

from __future__ import annotations

import contextlib
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from grader.commands.shared import jobs_option, no_sandbox_option, run_apart, say, start_batch, with_progress
from grader.errors import UserError
from grader.text import counted, one_line

if TYPE_CHECKING:
    from grader.authoring.findings import Findings
    from grader.course.assignment import Assignment
    from grader.course.course import Course


@click.command()
@click.argument("slugs", nargs=-1, metavar="[SLUG]...")
@click.option(
    "--secrets", default=10, show_default=True, type=click.IntRange(1, 10_000), metavar="N", help="Sets of inputs."
)
@click.option("--mutate", is_flag=True, help="Also list the automatic mutants of the reference that no check catches.")
@click.option(
    "--variants",
    default=300,
    show_default=True,
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="Of an exam's questions.",
)
@jobs_option
@no_sandbox_option
@click.pass_obj
def verify(
    course_dir: Path | None,
    slugs: tuple[str, ...],
    secrets: int,
    mutate: bool,
    variants: int,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Test assignments before release. Exits with 0 only if all are fit."""
    from grader.course.course import Course
    from grader.sandbox.launcher import choose_mode

    course = Course.find(course_dir)
    chosen = list(slugs) or course.slugs
    if not chosen:
        raise UserError(f"{course.root} has no assignments yet.")
    if len(chosen) > 1:
        options = [
            f"--secrets={secrets}",
            f"--variants={variants}",
            *["--mutate"] * mutate,
            *["--no-sandbox"] * no_sandbox,
        ]
        options += [f"--jobs={jobs}"] if jobs else []
        if unfit := [slug for slug in chosen if run_apart(course, "verify", *options, "--", slug)]:
            raise UserError(f"Not fit to release: {', '.join(unfit)}.")
        return

    assignment = course.assignment(chosen[0])
    if assignment.is_exam:
        _conclude(assignment.slug, _verify_exam(course, assignment, variants, jobs, sandbox=not no_sandbox))
    with contextlib.ExitStack() as stack:
        mode = choose_mode(sandbox=not no_sandbox)
        batch = stack.enter_context(start_batch(course, assignment, course.key_for(assignment.slug), mode))
        from grader.authoring.verify import Verification

        verification = Verification(course, batch, secrets, mutate=mutate)
        tasks = verification.tasks
        for task, finding in with_progress(batch.run(tasks, jobs, verification.do), len(tasks), "Verifying", stack):
            verification.add(task, finding)
    kernels, findings = verification.conclude(), verification.findings
    click.secho(f"\n{one_line(assignment.slug)}, over {counted(secrets, 'secret')}", bold=True)
    _print(findings, kernels, mutate)
    _conclude(assignment.slug, sorted(findings.problems.values()))


def _conclude(slug: str, problems: list[str]) -> NoReturn:
    for problem in problems:
        click.secho(f"Problem: {one_line(problem, 1000)}", fg="red")
    verdict = "is not fit to release" if problems else "is fit to release"
    click.secho(f"{one_line(slug)} {verdict}.", fg="red" if problems else "green", bold=True)
    sys.exit(1 if problems else 0)


def _verify_exam(course: Course, exam: Assignment, variants: int, jobs: int | None, *, sandbox: bool) -> list[str]:
    from grader.sandbox.launcher import choose_mode
    from grader.sandbox.settings import ONE_THREAD

    os.environ.update(ONE_THREAD)
    from grader.exams.fitness.verification import ExamVerification
    from grader.questions.rejection import Flaw

    verification = ExamVerification(course, exam)
    with contextlib.ExitStack() as stack:
        for _ in with_progress(verification.screen(variants, jobs), len(verification.generators), "Verifying", stack):
            pass
    verification.sit(choose_mode(sandbox=sandbox) if verification.has_code else None)
    if verification.screenings:
        click.secho(f"\n{one_line(exam.slug)}, over {counted(variants, 'variant')} of each question", bold=True)
        click.echo(f"{'distinct':>8} {'mistakes':>8}  question, and the draws that were rejected as unfit")
    for found in verification.screenings:
        flaws = [f"{count} {flaw.value}" for flaw, count in found.rejected.most_common() if flaw is not Flaw.UNWANTED]
        say(f"{found.distinct:>8} {found.mistakes:>8}  {found.id}{': ' * bool(flaws)}{'; '.join(flaws)}")
    return verification.problems


def _print(findings: Findings, kernels: list[str], mutate: bool) -> None:
    def figure(value: float | None) -> str:
        return (
            "-"
            if value is None
            else "exact"
            if value == 0
            else f"{value:.2g}"
            if not 10 <= value < 1e6
            else f"{value:,.0f}"
        )

    if findings.margins:
        click.echo("Error as a multiple of the tolerance, and time as a share of the limit:")
        click.echo(f"{'worst right':>12} {'nearest mistake':>16} {'slowest':>8}  check")
    for id, margin in findings.margins.items():
        click.echo(f"{figure(margin.right):>12} {figure(margin.mistake):>16} {margin.time:>8.1%}  {one_line(id)}")
    for fact in [*kernels, *findings.facts()]:
        click.echo(one_line(fact))
    if mutate and findings.mutants:
        caught = findings.mutants - len(findings.survivors)
        click.echo(f"Mutants caught: {caught} of {findings.mutants} ({caught / findings.mutants:.1%}).")
        for survivor in sorted(findings.survivors):
            click.echo(f"  Survived: {one_line(str(survivor))}")
