"""A student's checks, arranged by part as the page and the terminal show them."""

from dataclasses import dataclass

from grader.checks.failures import Outcome
from grader.grading.result import total
from grader.reports.view import CheckView, StudentView


@dataclass
class Group:
    """The cases of one check that ended alike, which the page shows once."""

    first: CheckView
    cases: list[int]
    score: float | None
    max_score: float
    hint_is_above: bool = False


@dataclass
class Section:
    title: str
    bonus: bool
    score: float | None
    max_score: float
    missed: list[Group]
    unwritten: list[Group]
    passed: list[Group]
    timed: list[Group]


def sections_of(view: StudentView, parts: list[str]) -> list[Section]:
    by_part: dict[str, list[CheckView]] = {part: [] for part in parts}
    for check in view.checks:
        by_part[check.part].append(check)
    sections, hints = [_section(title, checks) for title, checks in by_part.items() if checks], set()
    for group in (group for section in sections if section.score is not None for group in section.missed):
        group.hint_is_above = group.first.hint in hints
        hints.add(group.first.hint)
    return sections


def case_numbers(numbers: list[int]) -> str:
    if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1)):
        return f"cases {numbers[0]} to {numbers[-1]}"
    return f"case{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def _section(title: str, checks: list[CheckView]) -> Section:
    groups: dict[object, Group] = {}
    for check in checks:
        key = check.title, check.hidden, check.outcome, check.message, check.hint, check.remark, tuple(check.notes)
        shown_as = check.id if check.timing or check.curves or check.label else key
        if (group := groups.get(shown_as)) is None:
            group = groups[shown_as] = Group(check, [], None if check.score is None else 0, 0)
        if check.case:
            group.cases.append(check.case)
        group.max_score += check.max_score
        if group.score is not None:
            group.score += check.score or 0
    scores = [check.score for check in checks if check.score is not None]
    earned = total(scores) if len(scores) == len(checks) else None
    section = Section(title, checks[0].bonus, earned, total([check.max_score for check in checks]), [], [], [], [])
    shelves = {Outcome.PASSED: section.passed, Outcome.NOT_ATTEMPTED: section.unwritten}
    for group in groups.values():
        (section.timed if group.first.timing else shelves.get(group.first.outcome, section.missed)).append(group)
    return section
