"""Due dates and the late policy, from course.yaml."""

import math
import zoneinfo
from dataclasses import dataclass
from datetime import datetime, timezone, tzinfo
from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.dates import parse_time
from grader.errors import UserError
from grader.text import did_you_mean

_Days = Annotated[int, Meta(ge=0, le=1000)]


class LatePolicy(Struct, forbid_unknown_fields=True, frozen=True):
    grace_minutes: Annotated[int, Meta(ge=0, le=24 * 60)] = 0
    percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0
    percent_of: Literal["maximum", "score"] = "maximum"
    max_days: _Days | None = None  # Late days, after slip days, beyond which work earns nothing.
    slip_days: _Days = 0
    slip_days_per_assignment: _Days | None = None

    @property
    def costs_points(self) -> bool:
        return bool(self.percent_per_day) or self.max_days is not None

    @property
    def last_day(self) -> int | None:
        """The most days that work can be late, after slip days, and still earn something."""
        limits = [self.max_days, math.ceil(100 / self.percent_per_day) - 1 if self.percent_per_day else None]
        return min((min(limit, 10_000) for limit in limits if limit is not None), default=None)

    def usable(self, slip_days_left: int) -> int:
        """How many of a student's slip days one assignment can take."""
        limit = self.slip_days_per_assignment
        return max(0, slip_days_left if limit is None else min(slip_days_left, limit))


@dataclass(frozen=True, eq=False)
class Deadlines:
    zone: tzinfo
    due: dict[str, datetime]  # By slug, earliest first.
    late: LatePolicy

    @classmethod
    def of(cls, zone_name: str, due: dict[str, str], late: LatePolicy, slugs: list[str]) -> "Deadlines":
        """Raises ValueError with a sentence for staff."""
        if due and not zone_name:
            raise ValueError("`due` needs a `timezone`, such as America/Toronto.")
        blank = cls(_zone(zone_name) if zone_name else timezone.utc, {}, late)
        times = {}
        for slug, text in due.items():
            if slug not in slugs:
                raise ValueError(f"`due` names `{slug}`, which is not an assignment.{did_you_mean(slug, slugs)}")
            try:
                times[slug] = blank.deadline(text)
            except ValueError as error:
                raise ValueError(f"`due` of {slug}: {error}") from None
        return cls(blank.zone, dict(sorted(times.items(), key=lambda item: (item[1], item[0]))), late)

    def deadline(self, text: str) -> datetime:
        return self.latest(parse_time(text))

    def extended_to(self, slug: str, text: str) -> datetime:
        try:
            moment = self.deadline(text)
        except ValueError as error:
            raise UserError(str(error)) from None
        if moment < self.due[slug]:
            raise UserError(f"{self.spell(moment)} is before the due date, {self.spell(self.due[slug])}.")
        return moment

    # A clock time can mean two moments when the clocks change. Each of these takes the student's side.

    def earliest(self, time: datetime) -> datetime:
        return min(self._moments(time))

    def latest(self, time: datetime) -> datetime:
        return max(self._moments(time))

    def _moments(self, time: datetime) -> list[datetime]:
        """In UTC, because Python compares and subtracts times of one zone by the wall clock."""
        readings = [time] if time.tzinfo else [time.replace(tzinfo=self.zone, fold=fold) for fold in (0, 1)]
        return [reading.astimezone(timezone.utc) for reading in readings]

    def on_the_clock(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone).replace(tzinfo=None)

    def spell(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def _zone(name: str) -> tzinfo:
    # EST and its like are fixed offsets, which would be an hour out all summer.
    if "/" not in name and name.upper() != "UTC":
        raise ValueError(f"`timezone` takes a region and city, such as America/Toronto, or UTC, and not `{name}`.")
    try:
        return zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        known = {known.casefold(): known for known in zoneinfo.available_timezones()}
        if spelling := known.get(name.casefold().replace(" ", "_")):
            return zoneinfo.ZoneInfo(spelling)
        raise ValueError(f"there is no time zone `{name}`.{did_you_mean(name, known.values())}") from None
