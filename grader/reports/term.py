"""The whole term in one table."""

import collections

from grader.gradebook.directory import Student
from grader.gradebook.register import Register
from grader.gradebook.settlement import Settlement, settle
from grader.grading.result import Status, total
from grader.intake.people import IdKind
from grader.reports.table import line_cell
from grader.sheets import csv_bytes
from grader.text import number

_IDS = (IdKind.NUMBER, IdKind.LOGIN, IdKind.EMAIL)


def term_csv(register: Register, slugs: list[str]) -> bytes:
    grades: dict[Student, dict[str, Settlement]] = collections.defaultdict(dict)
    maxima = {}
    for slug in sorted(slugs, key=[*register.deadlines.due, *slugs].index):
        seats = register.seats(slug)
        maxima[slug] = max((seat.grading.number, seat.grading.max_score) for seat in seats if seat.grading)[1]
        for seat in seats:
            grades[seat.student][slug] = settle(seat, register.deadlines)
    header = ["student", "name", *(kind.value for kind in _IDS), *map(line_cell, maxima)]
    rows = [[*header, "total", "max_total", "slip_days_left", "waiting_for"]]
    for student, settled in sorted(grades.items(), key=lambda item: item[0].person.student.casefold()):
        person = student.person
        waiting = [slug for slug, grade in settled.items() if grade.status in (Status.PENDING, Status.GRADER_FAULT)]
        scores = [settled[slug].score if slug in settled else None for slug in maxima]
        days = max(0, register.slip_days(student))
        left = next((late.slip_days_left for late in register.term(student).values()), days) if days else 0
        about = [person.student, person.name, *(person.ids.get(kind, "") for kind in _IDS)]
        sums = [None if waiting else total([score or 0 for score in scores]), total(list(maxima.values())), left]
        rows.append([*map(line_cell, about), *map(number, [*scores, *sums]), line_cell(" ".join(waiting))])
    return csv_bytes(rows)
