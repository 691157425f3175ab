"""The gradebook's rows, put together by student."""

import collections
import copy
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from grader.course.course import Course
from grader.errors import UserError
from grader.gradebook.directory import Directory, Student
from grader.gradebook.lateness import Lateness, days_after, deadline_of, is_plainly_on_time, term_lateness
from grader.gradebook.records import Arrival, Entry, Grading, Kind, Script, now, resit_item
from grader.gradebook.store import Gradebook
from grader.intake.people import Enrolled, Lms, Person
from grader.text import some_of


@dataclass(eq=False, slots=True)
class Seat:
    """One student on one assignment."""

    student: Student
    person: Person
    entries: list[Entry] = field(default_factory=list)  # Oldest first, superseded ones included.
    arrival: Arrival | None = None
    grading: Grading | None = None
    lateness: Lateness | None = None
    other_key: str = ""  # The key of another submission by the same student.
    on_roster: bool | None = None  # None if there is no roster.

    @property
    def digest(self) -> str:
        return self.arrival.digest if self.arrival else ""

    @property
    def script(self) -> Script | None:
        return self.grading.script if self.grading else None

    def current(self, up_to: datetime | None = None) -> dict[tuple[Kind, str], Entry]:
        """The entries in force, now or at an earlier time."""
        if not self.entries:
            return {}
        latest = {(entry.kind, entry.item): entry for entry in self.entries if not up_to or entry.made <= up_to}
        return {slot: entry for slot, entry in latest.items() if entry.value is not None}


class Register:
    def __init__(
        self,
        course: Course,
        book: Gradebook,
        arriving: Iterable[Arrival] = (),
        rosters: Mapping[str, list[Enrolled]] = {},
    ) -> None:
        """`arriving` and `rosters` are not stored yet. They serve to tell who is who."""
        self.deadlines, self.book = course.deadlines, book
        self._extent = book.extent()
        self.rosters, arrivals = {**book.rosters(), **rosters}, _standing([*book.arrivals(), *arriving])
        self._loaded_gradings, self._visible_gradings = book.extent().gradings, sys.maxsize
        self.directory = Directory(arrivals, self.rosters)
        self._arrivals: dict[str, list[Arrival]] = collections.defaultdict(list)
        self._handed_in: dict[Student, dict[str, Arrival]] = collections.defaultdict(dict)
        for arrival in arrivals:
            self._arrivals[arrival.slug].append(arrival)
            self._handed_in[self.directory.of_arrival(arrival)][arrival.slug] = arrival
        self._perhaps_late: dict[Student, list[Arrival]] = collections.defaultdict(list)
        for student, own in self._handed_in.items():
            for arrival in own.values():
                if not is_plainly_on_time(self.deadlines, arrival):
                    self._perhaps_late[student].append(arrival)
        self.entries = book.entries()
        self._entries: dict[Student | None, list[Entry]] = collections.defaultdict(list)
        for entry in self.entries:
            if entry.student:
                self._entries[self.directory.of_entry(entry)].append(entry)
        self._slip_days = self.deadlines.late.slip_days + _granted([e for e in self.entries if not e.student])

    @property
    def slugs(self) -> list[str]:
        return sorted(slug for slug, arrivals in self._arrivals.items() if arrivals)

    def added_since(self) -> set[str]:
        """The tables of the gradebook that have grown since this was loaded. Only gradings are read afresh."""
        return {table for table, last in self.book.extent()._asdict().items() if last != getattr(self._extent, table)}

    def as_loaded(self) -> "Register":
        """The same without later gradings, so that it gives the grades of that moment."""
        earlier = copy.copy(self)
        earlier._visible_gradings = self._loaded_gradings
        return earlier

    def arrivals(self, slug: str) -> list[Arrival]:
        return self._arrivals[slug]

    def sent_through_lms(self, slug: str, apart_from: Collection[str]) -> Callable[[str], list[Arrival]]:
        """Gives, for any id of a student or a group, everyone's arrival of that submission."""
        by_sender = collections.defaultdict(list)
        for arrival in self._arrivals[slug]:
            if arrival.envelope.lms is not Lms.FOLDERS and arrival.person.student not in apart_from:
                by_sender[arrival.envelope.sender.student].append(arrival)

        def find(text: str) -> list[Arrival]:
            student = self.directory.find(text, slug) if by_sender else None
            own = self._handed_in.get(student, {}).get(slug) if student else None
            if own and own.person.student in apart_from:
                return []
            found = by_sender.get(own.envelope.sender.student if own else text, [])
            return [arrival for arrival in found if not own or arrival.envelope == own.envelope]

        return find

    def seats(self, slug: str) -> list[Seat]:
        """Those who handed in, those on the roster, and any others whom staff have marked."""
        gradings, roster = self.book.gradings(slug, self._visible_gradings), self.rosters.get(slug, [])
        enrolled = {self.directory.of_roster_row(slug, row): row.person for row in roster}
        seats = []
        for arrival in self._arrivals[slug]:
            seat = self.seat(self.directory.of_arrival(arrival), slug, arrival)
            seat.grading = gradings[arrival.person.student]
            seats.append(seat)
        present: dict[Student, Seat] = {}
        for seat in seats:
            if (first := present.setdefault(seat.student, seat)) is not seat:
                first.other_key, seat.other_key = seat.person.student, first.person.student
        marked = [student for student in self._entries if student and self._is_marked(student, slug)]
        for student in dict.fromkeys([*enrolled, *marked]):
            if student not in present:
                seats.append(self.seat(student, slug))
                seats[-1].person = enrolled.get(student, student.person)
        for seat in seats:
            seat.on_roster = seat.student in enrolled if roster else None
        return sorted(seats, key=lambda seat: (seat.person.student.casefold(), seat.person.student))

    def seat(self, student: Student, slug: str, arrival: Arrival | None = None) -> Seat:
        entries = [entry for entry in self._entries.get(student, ()) if entry.slug == slug]
        if arrival is None:
            return Seat(student, student.person, entries)
        bearing = {each.slug: each for each in (*self._perhaps_late.get(student, ()), arrival)}
        return Seat(student, arrival.person, entries, arrival, lateness=self._lateness(student, bearing).get(slug))

    def seat_of(self, text: str, slug: str) -> Seat:
        student = self.directory.require(text, slug)
        seats = [seat for seat in self.seats(slug) if seat.student is student]
        named = (seat for seat in seats if seat.person.student == text)
        return next(named, seats[0]) if seats else self.seat(student, slug)

    def term(self, student: Student) -> dict[str, Lateness]:
        return self._lateness(student, self._handed_in.get(student, {}))

    def slip_days(self, student: Student | None) -> int:
        return self._slip_days + _granted(self._entries.get(student, []) if student else [])

    def grants(self, student: Student) -> list[Entry]:
        everyone = [entry for entry in self.entries if not entry.student]
        return everyone + [entry for entry in self._entries.get(student, []) if entry.kind is Kind.SLIP_DAYS]

    def unclaimed(self, slug: str) -> list[Entry]:
        """Entries that were made for a student whom the gradebook still cannot tell."""
        strays = [entry for entry in self._entries.get(None, []) if entry.slug in (slug, "")]
        strays = [entry for entry in strays if entry.kind is not Kind.ISSUED]
        latest = {(entry.kind, entry.student): entry for entry in strays}
        totals = {key: _granted([entry for entry in strays if entry.student == key]) for _, key in latest}
        return [e for e in latest.values() if (totals[e.student] if e.kind is Kind.SLIP_DAYS else e.value)]

    def unfinished(self, slug: str) -> str:
        if queue := self.book.queue(slug):
            return (
                f"A run of `grader grade {slug}` has not ended, and has yet to grade {some_of(queue, 5)}. "
                "Run it again, or grade another download with `--whole-class`."
            )
        return ""

    def refuse_unfinished(self, slug: str) -> None:
        if unfinished := self.unfinished(slug):
            raise UserError(unfinished)

    def still_open(self, slug: str) -> str:
        """Who may yet hand it in, and until when, if anyone may."""
        closing, who = max(self._closing_times(slug), key=lambda item: item[0], default=(None, ""))
        if closing and now().replace(second=0, microsecond=0) <= closing:
            return f"{who} may hand in {slug} until {self.deadlines.spell(closing)}"
        return ""

    def _closing_times(self, slug: str) -> Iterator[tuple[datetime, str]]:
        if slug not in self.deadlines.due:
            return
        policy = self.deadlines.late

        def closing(student: Student | None, extension: Entry | None) -> datetime:
            days = policy.usable(self.slip_days(student)) + (policy.last_day or 0)
            last_day = days_after(self.deadlines, deadline_of(self.deadlines, slug, extension), days)
            return last_day + timedelta(minutes=policy.grace_minutes)

        yield closing(None, None), "the class"
        for student in filter(None, self._entries):
            own = self.seat(student, slug).current()
            for extension in [None, *(entry for (kind, _), entry in own.items() if kind is Kind.EXTENSION)]:
                yield closing(student, extension), student.person.student
        for entry in self.unclaimed(slug):
            if entry.kind is Kind.EXTENSION:
                yield closing(None, entry), entry.student

    def _lateness(self, student: Student, handed_in: Mapping[str, Arrival]) -> dict[str, Lateness]:
        extensions, days, settled = {}, self._slip_days, []
        if entries := self._entries.get(student):
            extensions, days = self._extensions(student), self.slip_days(student)
            totals = {entry.slug: entry.value for entry in entries if (entry.kind, entry.item) == (Kind.OVERRIDE, "")}
            settled = [slug for slug, value in totals.items() if value is not None]
        return term_lateness(self.deadlines, handed_in, extensions, days, settled, anonymous=student.is_anonymous)

    def _extensions(self, student: Student) -> dict[str, Entry]:
        entries = (entry for entry in self._entries.get(student, ()) if entry.kind is Kind.EXTENSION)
        return {entry.slug: entry for entry in entries if entry.item in ("", self._resit(student, entry))}

    def _resit(self, student: Student, extension: Entry) -> str:
        """Which resit the student's present sheet is from."""
        arrival = self._handed_in.get(student, {}).get(extension.slug) if extension.item else None
        if arrival is None:
            return ""
        gradings = self.book.gradings_of(extension.slug, arrival.person.student, self._visible_gradings)
        return resit_item(gradings[-1].script.sitting) if gradings and gradings[-1].script else ""

    def _is_marked(self, student: Student, slug: str) -> bool:
        return any(kind in (Kind.POINTS, Kind.OVERRIDE) for kind, _ in self.seat(student, slug).current())


def _standing(arrivals: list[Arrival]) -> list[Arrival]:
    latest = {(arrival.slug, arrival.person.student): arrival for arrival in arrivals}
    return [arrival for arrival in latest.values() if not arrival.withdrawn]


def _granted(entries: list[Entry]) -> int:
    return sum(int(entry.value or 0) for entry in entries if entry.kind is Kind.SLIP_DAYS)
