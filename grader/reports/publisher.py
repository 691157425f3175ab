"""Writing a batch's files."""

import collections
from typing import NamedTuple

import msgspec

from grader.course import Assignment
from grader.grading.result import Check, Result
from grader.reports import folder
from grader.reports.folder import OutputFolder
from grader.reports.pages import Pages
from grader.reports.table import Row, grades_csv
from grader.reports.view import student_view


class Published(NamedTuple):
    row: Row
    missed: list[int]  # Positions of the checks that earned nothing.


class Publisher:
    def __init__(
        self, out: OutputFolder, course_title: str, assignment: Assignment, checks: list[Check], reveal: bool
    ) -> None:
        self.rows: list[Row] = []
        self._out, self._checks, self._reveal = out, checks, reveal
        used = dict.fromkeys(check.part for check in checks)
        self._parts = [part.title for part in assignment.settings.parts.values() if part.title in used] or list(used)
        self._pages = Pages(course_title, assignment.settings.title, self._parts)
        self._misses: collections.Counter[int] = collections.Counter()

    def publish(self, result: Result) -> Published:
        stem = folder.file_stem(result.student)
        view = student_view(result, reveal=self._reveal)
        self._out.write(f"{folder.STAFF}/{stem}.json", _json(msgspec.structs.replace(result, student=view.student)))
        self._out.write(f"{folder.RESULTS}/{stem}.json", _json(view))
        self._out.write(f"{folder.FEEDBACK}/{stem}.html", self._pages.feedback(view).encode())
        missed = [index for index, check in enumerate(result.checks) if check.score == 0 and check.check.points]
        return Published(Row.of(result, stem, self._parts), missed if result.score is not None else [])

    def add(self, published: Published) -> None:
        self.rows.append(published.row)
        self._misses.update(published.missed)

    def publish_class(self, faulty: dict[str, str], mode: str) -> None:
        self.rows.sort(key=lambda row: (row.student.casefold(), row.student))
        misses = collections.Counter(dict(sorted(self._misses.items())))  # Ties must not follow the workers' timing.
        self._out.write(folder.GRADES, grades_csv(self.rows, self._parts))
        self._out.write(folder.INDEX, self._pages.index(self.rows, self._checks, misses, faulty, mode).encode())


def _json(record: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"
