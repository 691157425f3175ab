"""The class as a table: one row for each student, and grades.csv."""

import csv
import io
from typing import NamedTuple

from grader.grading.result import Result, total
from grader.text import one_line


class Row(NamedTuple):
    student: str
    file_name: str
    score: float | None
    max_score: float
    status: str
    parts: list[float | None]
    attention: list[str]

    @classmethod
    def of(cls, result: Result, file_name: str, parts: list[str]) -> "Row":
        scores: dict[str, list[float]] = {part: [] for part in parts}
        for check in result.checks:
            scores[check.check.part].append(check.score or 0)
        by_part = [None if result.score is None else total(points) for points in scores.values()]
        return cls(
            result.student, file_name, result.score, result.max_score, result.status.value, by_part, result.attention
        )


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.6f}".rstrip("0").rstrip(".")


def grades_csv(rows: list[Row], parts: list[str]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "score", "max_score", "status", *map(_text_cell, parts), "attention"])
    for row in rows:
        totals = [number(row.score), number(row.max_score), row.status, *map(number, row.parts)]
        writer.writerow([_text_cell(row.student), *totals, _text_cell(" ".join(row.attention))])
    return text.getvalue().encode()


def _text_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = one_line(text, 1000)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
