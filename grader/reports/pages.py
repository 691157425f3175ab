"""The HTML pages: one for each student, and one for staff."""

import collections
import functools
import re
import statistics
from dataclasses import dataclass
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from grader.checks.failures import Outcome
from grader.grading.result import Check, total
from grader.reports.table import Row, number
from grader.reports.view import CheckView, StudentView
from grader.text import counted, one_line

_HISTOGRAM_BINS = 10
_HARDEST_CHECKS = 8


@dataclass
class Group:
    """The cases of one check that ended alike, which the page shows once."""

    first: CheckView
    cases: list[int]
    score: float | None
    max_score: float


@dataclass
class Section:
    title: str
    bonus: bool
    score: float | None
    max_score: float
    missed: list[Group]
    unwritten: list[Group]
    passed: list[Group]


class Pages:
    def __init__(self, course_title: str, assignment_title: str, parts: list[str]) -> None:
        environment = jinja2.Environment(
            loader=jinja2.PackageLoader("grader"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.filters.update(number=number, one_line=one_line, counted=counted)
        environment.filters.update(file_url=_file_url, prose=_prose, cases=_cases)
        environment.globals.update(course=course_title, assignment=assignment_title)
        self._parts = parts
        self._feedback = environment.get_template("feedback.html")
        self._index = environment.get_template("index.html")

    def feedback(self, view: StudentView) -> str:
        by_part: dict[str, list[CheckView]] = {part: [] for part in self._parts}
        for check in view.checks:
            by_part[check.part].append(check)
        sections = [_section(*item) for item in by_part.items()]
        return self._feedback.render(view=view, sections=sections, summary=_summary(view, sections))

    def index(
        self, rows: list[Row], checks: list[Check], misses: collections.Counter[int], faulty: dict[str, str], mode: str
    ) -> str:
        scores = [row.score for row in rows if row.score is not None]
        maximum = rows[0].max_score
        bins = collections.Counter(
            min(int(_HISTOGRAM_BINS * score / (maximum or 1)), _HISTOGRAM_BINS - 1) for score in scores
        )
        return self._index.render(
            rows=rows,
            flagged=sorted((row for row in rows if row.attention), key=lambda row: row.score is not None),
            parts=self._parts,
            maximum=maximum,
            graded=len(scores),
            mean=round(statistics.fmean(scores), 1) if scores else None,
            median=statistics.median(scores) if scores else None,
            histogram=[bins[index] for index in range(_HISTOGRAM_BINS)],
            hardest=[(checks[index], count) for index, count in misses.most_common(_HARDEST_CHECKS)],
            faulty=faulty,
            mode=mode,
        )


def _summary(view: StudentView, sections: list[Section]) -> str:
    required = [check for check in view.checks if not check.bonus]
    passed = sum(check.outcome is Outcome.PASSED for check in required)
    bonus = total([section.score or 0 for section in sections if section.bonus])
    including = f" Your score includes {counted(bonus, 'bonus point')}." if bonus else ""
    if passed == len(required):
        return f"Every required check passed. Well done.{including}"
    weakest = max((part for part in sections if not part.bonus), key=lambda part: part.max_score - (part.score or 0))
    where = f" The most points to gain are in “{weakest.title}”." if len(sections) > 1 and passed else ""
    return f"You passed {passed} of {counted(len(required), 'required check')}.{including}{where}"


@functools.lru_cache(maxsize=1024)
def _prose(text: str) -> Markup:
    """Escape text, and set what is between backticks as code."""
    return Markup(re.sub("`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def _cases(numbers: list[int]) -> str:
    if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1)):
        return f"cases {numbers[0]} to {numbers[-1]}"
    return f"case{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def _file_url(name: str) -> str:
    return quote(name, safe="")


def _section(title: str, checks: list[CheckView]) -> Section:
    groups: dict[object, Group] = {}
    for check in checks:
        key = check.title, check.hidden, check.outcome, check.message, tuple(check.notes)
        group = groups.setdefault(key, Group(check, [], None if check.score is None else 0, 0))
        group.cases += [check.case] if check.case else []
        group.max_score += check.max_score
        if group.score is not None:
            group.score += check.score or 0
    scores = [check.score for check in checks if check.score is not None]
    earned = total(scores) if len(scores) == len(checks) else None
    section = Section(title, checks[0].bonus, earned, total([check.max_score for check in checks]), [], [], [])
    shelves = {Outcome.PASSED: section.passed, Outcome.NOT_ATTEMPTED: section.unwritten}
    for group in groups.values():
        shelves.get(group.first.outcome, section.missed).append(group)
    return section
