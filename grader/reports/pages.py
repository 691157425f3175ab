"""The HTML pages that students see: one for each student, and a leaderboard for the class."""

import base64
import functools
import hashlib
import re
from urllib.parse import quote

import jinja2
import msgspec
from markupsafe import Markup, escape

from grader.checks.failures import Outcome
from grader.grading.result import total
from grader.reports import speed
from grader.reports.curve import draw_curves
from grader.reports.leaderboard import Standings
from grader.reports.picture import draw
from grader.reports.sections import Section, case_numbers, sections_of
from grader.reports.speed_plot import draw_distribution, draw_timing
from grader.reports.view import StudentView
from grader.text import counted, number, one_line, printable

_PARTS_REMEMBERED = 256


def templates(course_title: str, assignment_title: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("grader"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number=number, one_line=one_line, printable=printable, counted=counted)
    environment.filters.update(file_url=_file_url, prose=_prose, cases=case_numbers, draw=draw)
    environment.filters.update(times=speed.times, megabytes=speed.megabytes, details=speed.details, place=speed.place)
    environment.filters.update(draw_curves=draw_curves, draw_timing=draw_timing, draw_distribution=draw_distribution)
    environment.globals.update(course=course_title, assignment=assignment_title)
    return environment


def inline_script(script: str) -> dict[str, str]:
    """For a template, with the hash by which its policy allows this script and no other."""
    return {
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }


class Pages:
    def __init__(self, course_title: str, assignment_title: str, parts: list[str]) -> None:
        self._parts = parts
        self.templates = templates(course_title, assignment_title)
        self._feedback = self.templates.get_template("feedback.html")
        self._part = self.templates.get_template("feedback-part.html")
        self._rendered: dict[bytes, Markup] = {}  # The least recently used comes first.

    def feedback(self, view: StudentView, handout_version: str = "") -> str:
        sections = sections_of(view, self._parts)
        scored = (section for section in sections if section.score is not None)
        parts = [
            self._render_part(
                section=section,
                position=position,
                revealed=view.revealed,
                pseudonym=view.pseudonym * bool(section.timed),
            )
            for position, section in enumerate(scored, 1)
        ]
        return self._feedback.render(
            view=view,
            sections=sections,
            parts=parts,
            summary=_summary(view, sections),
            has_hidden=any(check.hidden for check in view.checks),
            handout_version=handout_version,
        )

    def _render_part(self, **values: object) -> Markup:
        """Much of a class ends alike on any one part. The key is all that the template is given."""
        key = hashlib.sha256(msgspec.msgpack.encode(values, enc_hook=repr)).digest()
        self._rendered[key] = part = self._rendered.pop(key, None) or Markup(self._part.render(values))
        if len(self._rendered) > _PARTS_REMEMBERED:
            del self._rendered[next(iter(self._rendered))]
        return part

    def leaderboard(self, kernels: list[Standings]) -> str:
        return self.templates.get_template("leaderboard.html").render(kernels=kernels, for_staff=False)


def _summary(view: StudentView, sections: list[Section]) -> str:
    required = [check for check in view.checks if not check.bonus]
    passed = sum(check.outcome is Outcome.PASSED for check in required)
    bonus = total([section.score or 0 for section in sections if section.bonus])
    including = f" Your score includes {counted(bonus, 'bonus point')}." if bonus else ""
    if passed == len(required) and any(check.timing and check.timing.share < 1 for check in required):
        return f"Every required check passed, but faster code would probably earn more.{including}"
    if passed == len(required):
        return f"Every required check passed. Well done.{including}"
    weakest = max((part for part in sections if not part.bonus), key=lambda part: part.max_score - (part.score or 0))
    where = f" The most points to gain are in “{weakest.title}”." if len(sections) > 1 and passed else ""
    return f"You passed {passed} of {counted(len(required), 'required check')}.{including}{where}"


@functools.lru_cache(maxsize=1024)
def _prose(text: str) -> Markup:
    """Escape text, and set what is between backticks as code."""
    return Markup(re.sub("`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def _file_url(name: str) -> str:
    return quote(name, safe="")
