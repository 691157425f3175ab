"""From the automatic score to the grade: staff's marks, the late penalty, and an account of both for the student."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from grader.course.deadlines import Deadlines
from grader.gradebook.lateness import Lateness
from grader.gradebook.records import Arrival, Entry, Grading, Kind
from grader.gradebook.register import Seat
from grader.grading.result import Account, Result, Status, Step, total
from grader.intake.people import Person
from grader.text import counted, printable

MARKS = (Kind.POINTS, Kind.OVERRIDE, Kind.COMMENT)


class Settlement(NamedTuple):
    status: Status
    score: float | None
    account: Account
    attention: list[str]

    def applied_to(self, result: Result, person: Person) -> Result:
        return msgspec.structs.replace(result, student=person.student, name=person.name, **self._asdict())


def settle(seat: Seat, deadlines: Deadlines) -> Settlement:
    current, grading, late = seat.current(), seat.grading, seat.lateness
    status, steps, holds = _reckon(seat, current, deadlines)
    comments = [_labelled(entry) for entry in current.values() if entry.kind is Kind.COMMENT]
    account = Account(steps if len(steps) > 1 else [], list(_late_sentences(late, deadlines)) if late else [], comments)
    automatic = grading.attention if grading and (Kind.OVERRIDE, "") not in current else []
    attention = [*automatic, *holds] if grading and grading.score is None else [*holds, *automatic]
    attention += _doubts(seat, list(current.values()), deadlines)
    return Settlement(status, _score(status, steps), account, attention)


def settled_score(seat: Seat, deadlines: Deadlines) -> float | None:
    """That of `settle`, without the words, which cost more than the sums."""
    status, steps, _ = _reckon(seat, seat.current(), deadlines)
    return _score(status, steps)


def _score(status: Status, steps: list[Step]) -> float | None:
    return _sum(steps) if status is Status.GRADED else None


def _reckon(
    seat: Seat, current: dict[tuple[Kind, str], Entry], deadlines: Deadlines
) -> tuple[Status, list[Step], list[str]]:
    """The status, the steps to the grade, and what holds it back."""
    grading, late, override = seat.grading, seat.lateness, current.get((Kind.OVERRIDE, ""))
    holds = [] if override else list(filter(None, _holds(seat)))
    status = Status(grading.status) if grading else Status.MISSING
    steps: list[Step] = []
    if grading and grading.score is not None:
        steps = _earned(grading, list(current.values()))
        if late and late.days and not late.unknown:
            steps += _penalty(late, deadlines, _sum(steps), grading.max_score)
    if override:
        status = Status.GRADED
        steps.append(Step("Set by staff", total([_points(override), -_sum(steps)])))
    elif holds and status is Status.GRADED:
        status, steps = Status.PENDING, []
    return status, steps, holds


def stale_marks(seat: Seat) -> list[Entry]:
    """Those that were made for an earlier submission, and not confirmed since."""
    marks = (entry for entry in seat.current().values() if entry.kind in MARKS)
    return [entry for entry in marks if entry.digest != seat.digest and entry.number > _confirmed(seat)]


def _confirmed(seat: Seat) -> int:
    return max((e.number for e in seat.entries if e.kind is Kind.CONFIRM and e.digest == seat.digest), default=0)


def _holds(seat: Seat) -> Iterator[str]:
    arrival, late = seat.arrival, seat.lateness
    if arrival and not _confirmed(seat):
        yield arrival.hold
        if arrival.draft:
            yield "The LMS has it as a draft that was never handed in. To count it, use `grader mark --confirm`."
        advice = "Download both again, or use `grader mark --confirm`."
        if late and late.submitted and arrival.submitted == arrival.stale_time and arrival.seen > late.deadline:
            yield f"Its files are new, but its time is that of the submission before. {advice}"
        elif late and late.days and arrival.retimed and not arrival.timed_by_staff:
            yield f"Its time is new, but its files are those of the submission before. {advice}"
    if seat.other_key:
        yield f"The student also has a submission under `{seat.other_key}`. Use `grader withdraw` on one."
    if late:
        yield late.unknown


def kept_score(score: float, out_of: float, max_score: float) -> float:
    """If points have been dropped since, an earlier score keeps its share of the maximum."""
    return total([score * min(1, max_score / out_of)]) if out_of else score


def _earned(grading: Grading, entries: list[Entry]) -> list[Step]:
    steps = [Step("Marks" if grading.script else "Automatic checks", grading.score or 0)]
    if not entries and steps[0].points >= 0:
        return steps
    overrides = {e.item: _points(e) for e in entries if e.kind is Kind.OVERRIDE and e.item in grading.parts}
    for part, points in overrides.items():
        steps.append(Step(f"{part}, set by staff to {points:g}", total([points, -grading.parts[part]])))
    for entry in entries:
        if entry.kind is Kind.KEEP and entry.digest == grading.digest:
            overridden = sum(points - entry.parts.get(part, 0) for part, points in overrides.items())
            shortfall = total([kept_score(_points(entry), entry.out_of, grading.max_score), overridden, -_sum(steps)])
            steps += [Step("Kept from an earlier grading", shortfall)] * (shortfall > 0)
    steps += [Step(entry.item or "Marked by staff", _points(entry)) for entry in entries if entry.kind is Kind.POINTS]
    return steps + [Step("A score is never below 0", -_sum(steps))] * (_sum(steps) < 0)


def _penalty(late: Lateness, deadlines: Deadlines, earned: float, max_score: float) -> list[Step]:
    policy = deadlines.late
    if late.forfeited:
        return [Step(f"Late work earns nothing after {counted(policy.last_day or 0, 'day')}", total([-earned]))]
    if not (late.penalised_days and policy.percent_per_day):
        return []
    base = max_score if policy.percent_of == "maximum" else earned
    full = total([late.penalised_days * policy.percent_per_day / 100 * base])
    label = f"Late penalty: {counted(late.penalised_days, 'day')} at {policy.percent_per_day:g}% of {base:g}"
    return [Step(label + ", down to 0" * (full > earned), total([-min(full, earned)]))]


def _late_sentences(late: Lateness, deadlines: Deadlines) -> Iterator[str]:
    yield f"Due {deadlines.spell(late.deadline)}{', with your extension' * late.extended}."
    if late.submitted:
        in_grace = late.submitted.replace(second=0, microsecond=0) > late.deadline
        verdict = f"{counted(late.days, 'day')} late" if late.days else "within the grace period" * in_grace
        yield f"Handed in {deadlines.spell(late.submitted)}: {verdict or 'on time'}."
    if late.unknown:
        yield "The course staff have yet to settle whether a late penalty applies."
    if late.slip_days:
        yield f"This used {counted(late.slip_days, 'slip day')}."
    if late.slip_days_left is not None:
        yield f"You have {counted(late.slip_days_left, 'slip day')} left."


def _doubts(seat: Seat, entries: list[Entry], deadlines: Deadlines) -> Iterator[str]:
    marks = [entry for entry in entries if entry.kind in MARKS]
    if stale := sorted({entry.author for entry in stale_marks(seat)}):
        yield f"It was marked by {', '.join(stale)} before this submission. Look again."
    overridden = {entry.item for entry in marks if entry.kind is Kind.OVERRIDE}
    if seat.grading and seat.grading.score is not None:
        for item in sorted(overridden - {"", *seat.grading.parts}):
            yield f"The override of “{item}” has no effect, as there is no such part now."
    elif "" not in overridden and any(entry.kind is not Kind.COMMENT for entry in marks):
        yield "Staff's marks have no score to add to. An override of the total gives one."
    if seat.arrival and seat.on_roster is False:
        yield "Not on the roster."
    if seat.arrival and "" not in overridden and not _confirmed(seat):
        yield from _doubts_of_time(seat.arrival, seat.lateness, deadlines)


def _doubts_of_time(arrival: Arrival, late: Lateness | None, deadlines: Deadlines) -> Iterator[str]:
    lms = arrival.envelope.lms.value
    if late is None:
        if arrival.envelope.late:
            yield f"{lms} marks it late. There is no penalty, as course.yaml has no due date."
    elif late.days and arrival.envelope.late is False:
        yield f"Its time is late, but {lms} does not mark it so."
    elif late.forfeited:
        yield "It is too late to earn anything."
    elif late.submitted and arrival.envelope.late and late.submitted <= deadlines.due[arrival.slug]:
        yield f"{lms} marks it late, but its time is before the due date."


def _labelled(comment: Entry) -> str:
    text = f"{comment.item}: {comment.value}" if comment.item else str(comment.value)
    return printable(text.replace("\r\n", "\n"), len(text))


def _points(entry: Entry) -> float:
    return float(entry.value or 0)


def _sum(steps: list[Step]) -> float:
    return total([step.points for step in steps])
