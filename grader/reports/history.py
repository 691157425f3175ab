"""What has happened to grades: for one student on appeal, and for the class after a regrade."""

from collections.abc import Iterator, Sequence

from grader.gradebook.changes import Change, cause, moved, score_of
from grader.gradebook.marks import summary
from grader.gradebook.records import Arrival
from grader.gradebook.register import Register, Seat
from grader.gradebook.settlement import settled_score
from grader.intake.matching import label
from grader.reports.table import line_cell
from grader.sheets import csv_bytes
from grader.text import number

_CHECKS_LISTED = 3


def history_lines(register: Register, slug: str, seat: Seat) -> Iterator[str]:
    book, deadlines, key = register.book, register.deadlines, seat.person.student
    events = [(arrival.stored, _received(register, arrival), list[str]()) for arrival in book.arrivals_of(slug, key)]
    gradings, editions = book.gradings_of(slug, key), book.editions(slug)
    for count, grading in enumerate(gradings):
        why = f", after {score_of(gradings[count - 1])}: {cause(gradings[:count], grading, editions)}" if count else ""
        details = moved(book, gradings[count - 1], grading) if count else []
        events.append((grading.made, f"result {count + 1}: {score_of(grading)}{why}", details))
    events += [(entry.made, summary(entry), []) for entry in [*seat.entries, *register.grants(seat.student)]]
    for moment, text, details in sorted(events, key=lambda event: event[0]):
        yield f"{deadlines.spell(moment)}  {text}"
        yield from (f"    {detail}" for detail in details)


def change_lines(register: Register, changes: Sequence[Change]) -> Iterator[str]:
    for change in changes:
        grade = number(settled_score(change.seat, register.deadlines))
        final = f" The grade is {grade}." if grade not in (change.after, "") else ""
        yield f"{label(change.seat.person)}: {change.before} to {change.after}, {change.cause}.{final}"
        yield from (f"    {check}" for check in change.checks[:_CHECKS_LISTED])
        if len(change.checks) > _CHECKS_LISTED:
            yield f"    and {len(change.checks) - _CHECKS_LISTED} more"


def changes_csv(register: Register, changes: Sequence[Change]) -> bytes:
    rows = [["student", "name", "before", "after", "grade", "cause", "checks"]]
    for seat, before, after, why, checks in changes:
        scores = [before, after, number(settled_score(seat, register.deadlines))]
        names = map(line_cell, [seat.person.student, seat.person.name])
        rows.append([*names, *scores, line_cell(why), line_cell(". ".join(checks))])
    return csv_bytes(rows)


def _received(register: Register, arrival: Arrival) -> str:
    if arrival.withdrawn:
        return f"submission {arrival.digest[:8]} withdrawn ({arrival.withdrawn})"
    deadlines = register.deadlines
    facts = [f"submission {arrival.digest[:8]} from {arrival.envelope.lms.value}"]
    facts += [f"handed in {deadlines.spell(deadlines.earliest(arrival.submitted))}"] if arrival.submitted else []
    facts += (
        ["mended by staff"] * arrival.mended
        + ["marked late"] * bool(arrival.envelope.late)
        + [f"group {arrival.group}"] * bool(arrival.group)
    )
    return ", ".join(facts + ["on time, staff say"] * (arrival.on_time and not arrival.submitted))
