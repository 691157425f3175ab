"""The class as a table: one row for each student, and grades.csv."""

from typing import NamedTuple

from grader.sheets import csv_bytes, text_cell
from grader.text import number, one_line


class Row(NamedTuple):
    student: str
    name: str
    file_name: str  # Empty if there is no submission.
    score: float | None
    max_score: float
    status: str
    parts: list[float | None]
    attention: list[str]
    days_late: int | None


def grades_csv(rows: list[Row], parts: list[str]) -> bytes:
    before, after = ["student", "score", "max_score", "status"], ["attention", "name", "days_late"]
    table = [[*before, *(line_cell(part + " (part)" * (part in before + after)) for part in parts), *after]]
    for row in rows:
        totals = [number(row.score), number(row.max_score), row.status, *map(number, row.parts)]
        about = [line_cell(" ".join(row.attention)), line_cell(row.name), number(row.days_late)]
        table.append([line_cell(row.student), *totals, *about])
    return csv_bytes(table, encoding="utf-8")


def line_cell(text: str) -> str:
    return text_cell(one_line(text, 1000))
