"""How late each of a student's submissions is, and what their slip days cover."""

import functools
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from grader.course.deadlines import Deadlines
from grader.gradebook.records import Arrival, Entry
from grader.intake.people import Lms

_DAY = timedelta(days=1)


@dataclass(slots=True)
class Lateness:
    deadline: datetime
    extended: bool
    submitted: datetime | None
    days: int = 0
    slip_days: int = 0  # Spent here.
    slip_days_left: int | None = None  # After all the student's submissions. None if they never had any.
    forfeited: bool = False  # Too late to earn anything.
    unknown: str = ""  # Why the penalty cannot be worked out yet.

    @property
    def penalised_days(self) -> int:
        return self.days - self.slip_days


@functools.lru_cache(maxsize=1024)  # A class shares its deadlines, and zones are slow.
def days_after(deadlines: Deadlines, moment: datetime, days: float) -> datetime:
    """The same time on the clock, so a day in which the clocks change has 23 or 25 hours."""
    return deadlines.latest(deadlines.on_the_clock(moment) + days * _DAY) if days else moment


def deadline_of(deadlines: Deadlines, slug: str, extension: Entry | None) -> datetime:
    due, value = deadlines.due[slug], extension.value if extension else None
    until = datetime.fromisoformat(value) if isinstance(value, str) else days_after(deadlines, due, value or 0)
    return max(due, until)


def days_late(deadlines: Deadlines, deadline: datetime, moment: datetime) -> int:
    if moment <= deadline:
        return 0
    # A deadline of 23:59 includes the whole of that minute.
    moment = moment.replace(second=0, microsecond=0) - timedelta(minutes=deadlines.late.grace_minutes)
    days = max(0, math.floor((moment - deadline) / _DAY) - 1)
    while moment > days_after(deadlines, deadline, days):
        days += 1
    return days


def is_plainly_on_time(deadlines: Deadlines, arrival: Arrival) -> bool:
    """Then it has no bearing on the student's other work, whatever their extensions."""
    if (due := deadlines.due.get(arrival.slug)) is None:
        return True
    if arrival.submitted:
        return deadlines.earliest(arrival.submitted) <= due
    return arrival.envelope.late is False or arrival.seen <= due or (arrival.on_time and not arrival.envelope.late)


def term_lateness(
    deadlines: Deadlines,
    arrivals: Mapping[str, Arrival],
    extensions: Mapping[str, Entry],
    slip_days: int,
    overridden: Collection[str] = (),
    *,
    anonymous: bool = False,
) -> dict[str, Lateness]:
    """By slug. Slip days go to the earliest assignments that need them."""
    policy, term, left = deadlines.late, {}, max(0, slip_days)
    doubt = (
        "No id ties it to the student's other work, so slip days are unknown. Give a `--roster`." if anonymous else ""
    )
    for slug in filter(arrivals.__contains__, deadlines.due):
        term[slug] = late = _on_its_own(deadlines, arrivals[slug], extensions.get(slug))
        spent = min(late.days, policy.usable(left))
        if not policy.costs_points or slug in overridden:
            late.unknown = ""
        elif late.unknown:
            doubt = doubt or f"Its slip days depend on when {slug} was handed in. Give that a time."
        elif spent and doubt:
            late.unknown = doubt
        elif policy.last_day is not None and late.days - spent > policy.last_day:
            late.forfeited = True  # Slip days would not save it, so none are spent.
        else:
            late.slip_days, left = spent, left - spent
    for late in term.values():
        late.slip_days_left = left if slip_days > 0 and policy.costs_points and not doubt else None
    return term


def _on_its_own(deadlines: Deadlines, arrival: Arrival, extension: Entry | None) -> Lateness:
    deadline = deadline_of(deadlines, arrival.slug, extension)
    submitted = arrival.submitted and deadlines.earliest(arrival.submitted)
    late = Lateness(deadline, deadline > deadlines.due[arrival.slug], submitted)
    if submitted:
        late.days = days_late(deadlines, deadline, submitted)
    elif days_late(deadlines, deadline, arrival.seen):  # Or else we had it before the deadline.
        if arrival.envelope.late:
            late.unknown = f"{arrival.envelope.lms.value} marks it late, with no time. Grade with `--times FILE`."
            late.unknown += " Its earlier submission's time counts only after `grader withdraw`." * bool(
                arrival.stale_time
            )
        elif arrival.envelope.late is None and not arrival.on_time:
            worksheet = "the worksheet as `--roster`, " * (arrival.envelope.lms is Lms.MOODLE)
            remedy = f"{worksheet}`--times FILE` or `--on-time`"
            late.unknown = f"The download does not say when it was handed in. Grade with {remedy}."
    return late
