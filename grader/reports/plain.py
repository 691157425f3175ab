"""A student's view as plain text: for terminals, for comments in an LMS, and for Gradescope."""

import textwrap
from collections.abc import Iterable, Iterator

from grader.checks.failures import Outcome
from grader.grading.result import Account, FileProblem, Status, Timing
from grader.reports.curve import curve_lines
from grader.reports.sections import Group, Section, case_numbers, sections_of
from grader.reports.speed import details, place
from grader.reports.view import CheckView, StudentView
from grader.text import number, printable

_PRINTED_LINES = 8
_LONGEST_LINE = 11_000  # Room for the longest comment.
NO_SCORE = {
    Status.PENDING: "Not graded yet. The course staff need to look at your submission first. This is not a zero.",
    Status.GRADER_FAULT: "No score yet. The grader failed on your submission. That is not your mistake, nor a zero.",
}


def plain_feedback(view: StudentView, parts: list[str]) -> str:
    """All that the feedback page says, without its pictures. It holds no control code but line breaks and tabs."""
    return as_text(_feedback_lines(view, parts))


def as_text(lines: Iterable[str]) -> str:
    return "".join(f"{printable(line, _LONGEST_LINE).rstrip()}\n" for line in lines)


def check_lines(check: CheckView) -> Iterator[str]:
    """How a check of any outcome ended, without its title and points. Pass these through `as_text`."""
    if check.written:
        yield f"You wrote: {check.written}"
    if check.timing:
        yield check.message
        yield from timing_lines(check.timing)
    if check.timing or check.outcome is Outcome.PASSED:
        yield from check.notes
    else:
        yield from failure_lines(check)
    yield from filter(None, [check.remark, check.key])
    for curve in check.curves:
        yield from curve_lines(curve)


def failure_lines(check: CheckView, rest: str = "...") -> Iterator[str]:
    """`rest` stands for the printed lines that are left out."""
    yield f"{'Lost' if check.forfeited else check.outcome.value.capitalize()}. {check.message}"
    for frame in check.traceback:
        yield f"  {frame.file}:{frame.line}, in {frame.function}: {frame.source}"
    if check.hint:
        yield f"Likely mistake: {check.mistake.replace('-', ' ')}. {check.hint}"
    elif check.pattern:
        yield check.pattern
    yield from check.notes
    if check.printed:
        printed = check.printed.splitlines()
        yield "Your code printed:"
        yield from (f"  {line:.200}" for line in printed[:_PRINTED_LINES])
        if len(printed) > _PRINTED_LINES:
            yield f"  {rest}"


def timing_lines(timing: Timing) -> Iterator[str]:
    yield from details(timing)
    for line in timing.hot_lines:
        yield place(line)
        yield from textwrap.indent(line.source, " " * 4).split("\n")


def problem_lines(problem: FileProblem) -> Iterator[str]:
    yield f"{problem.file}:{problem.line}: {problem.message}" if problem.line else problem.message
    if problem.source:
        yield f"    {problem.source}"


def file_lines(view: StudentView) -> Iterator[str]:
    """What there is to say about the submitted files."""
    yield from view.notes
    for problem in view.problems:
        yield from problem_lines(problem)


def account_lines(account: Account) -> Iterator[str]:
    yield from (f"{step.label}: {step.shown(position)}" for position, step in enumerate(account.steps))
    yield from account.lateness
    yield from (f"From the course staff: {comment}" for comment in account.comments)


def _feedback_lines(view: StudentView, parts: list[str]) -> Iterator[str]:
    yield NO_SCORE.get(view.status) or f"Score: {number(view.score)} out of {number(view.max_score)}"
    yield from (f"  {line}" for line in account_lines(view.account))
    if view.notes or view.problems:
        yield from ("", "About your files")
        yield from (textwrap.indent(line, "  ") for line in file_lines(view))
    for section in sections_of(view, parts):
        if section.score is not None or view.paper:
            yield from _section_lines(section)
    if view.pseudonym:
        yield from ("", f"On the leaderboard you are {view.pseudonym}.")


def _section_lines(section: Section) -> Iterator[str]:
    yield from ("", f"{section.title}{' (bonus)' * section.bonus}: {_points(section)}")
    groups = [*section.missed, *section.timed, *section.unwritten, *section.passed]
    for group in sorted(groups, key=lambda group: group.first.label.zfill(5)):
        check = group.first
        tags = [case_numbers(group.cases)] * bool(group.cases) + ["hidden"] * check.hidden
        yield (
            f"  {_points(group)}  {f'{check.label}. ' * bool(check.label)}{check.title}"
            + f" ({', '.join(tags)})" * bool(tags)
        )
        yield from (textwrap.indent(line, " " * 6) for line in check_lines(check))


def _points(scored: Section | Group) -> str:
    return f"{number(scored.score) or '?'} / {number(scored.max_score)}"
