"""Whose grade each submission in a download is, and when it was handed in."""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from grader.gradebook.groups import Enrolment
from grader.gradebook.records import Arrival
from grader.intake.matching import match
from grader.intake.people import Enrolled, Envelope, Lms, Person
from grader.text import counted, encodable


def deliver(
    slug: str,
    envelopes: Mapping[str, Envelope],
    enrolment: Enrolment,
    times: Sequence[Enrolled],
    stored: Callable[[str], list[Arrival]],
    *,
    on_time: bool,
) -> tuple[dict[str, list[Arrival]], list[str]]:
    """For each key of the download, an arrival for everyone who gets its grade. Then remarks for staff.

    `stored` gives the arrivals of the submission that an id belongs to.
    """
    remarks: list[str] = []
    arrivals = {
        key: _mended(envelope, stored, remarks) or _recipients(slug, _storable(envelope), enrolment)
        for key, envelope in envelopes.items()
    }
    alone = [
        arrival for found in arrivals.values() for arrival in found if arrival.envelope.members or not arrival.group
    ]
    _look_up(alone, enrolment.roster, remarks)
    _hold_second_submissions(arrivals)
    _add_times(list(arrivals.values()), times, remarks)
    for found in arrivals.values():
        for arrival in found:
            arrival.on_time = on_time
    return {key: found for key, found in arrivals.items() if found}, remarks


def _mended(envelope: Envelope, stored: Callable[[str], list[Arrival]], remarks: list[str]) -> list[Arrival]:
    """A plain folder under any id of a student takes the place of their submission from an LMS, group and all."""
    found = stored(encodable(envelope.sender.student)) if envelope.lms is Lms.FOLDERS else []
    if len(found) > 1:
        remarks.append(f"The folder {envelope.sender.student} counts for the whole group {found[0].group}.")
    return [Arrival(old.slug, old.person, _storable(envelope), group=old.group) for old in found]


def _recipients(slug: str, envelope: Envelope, enrolment: Enrolment) -> list[Arrival]:
    def arrival(person: Person, group: str = "") -> Arrival:
        return Arrival(slug, person, envelope, submitted=envelope.submitted, group=group)

    if len(envelope.members) > 1:
        return [
            arrival(member, ", ".join(m.name or m.student for m in envelope.members)) for member in envelope.members
        ]
    rows, doubt = enrolment.members(envelope)
    members = [_with_row(arrival(row.person, row.group), row) for row in rows]
    return members or [msgspec.structs.replace(arrival(envelope.sender), hold=doubt)]


def _look_up(arrivals: list[Arrival], roster: Sequence[Enrolled], remarks: list[str]) -> None:
    found = match([arrival.person for arrival in arrivals], [row.person for row in roster])
    for index, row in found.row_of.items():
        _with_row(arrivals[index], roster[row])
    remarks += found.doubts.values()
    if found.by_name:
        remarks.append(f"Matched {counted(len(found.by_name), 'student')} to the roster by name, for want of an id.")


def _with_row(arrival: Arrival, row: Enrolled) -> Arrival:
    own = arrival.person
    arrival.person = Person(own.student, row.person.name or own.name, row.person.ids | own.ids)
    arrival.submitted = arrival.submitted or row.submitted
    arrival.draft = row.draft if row.draft or row.submitted else None  # Only a worksheet tells.
    return arrival


def _hold_second_submissions(arrivals: dict[str, list[Arrival]]) -> None:
    first: dict[str, Arrival] = {}
    for _, found in sorted(arrivals.items(), key=lambda item: bool(item[1][0].group)):
        for arrival in found.copy():
            if (kept := first.setdefault(arrival.person.student, arrival)) is not arrival:
                found.remove(arrival)
                kept.hold = (
                    f"The student is also in the submission of {arrival.group or arrival.envelope.sender.student}. "
                    "Accept this one with `grader mark --confirm`, or set an override."
                )


def _add_times(submissions: list[list[Arrival]], times: Sequence[Enrolled], remarks: list[str]) -> None:
    owners = [(arrival.person, found) for found in submissions for arrival in found]
    rows = [row for row in times if row.submitted]
    matched = match([person for person, _ in owners], [row.person for row in rows]).row_of
    for index, row in matched.items():
        for arrival in owners[index][1]:  # One member's time is the group's.
            arrival.submitted, arrival.timed_by_staff = rows[row].submitted, True
    if times and not rows:
        remarks.append("The file of times has no time in it.")
    if unused := [rows[row].person.student for row in sorted(set(range(len(rows))) - set(matched.values()))]:
        remarks.append(f"{counted(len(unused), 'time')} in the file fit no submission: {', '.join(unused[:5])}.")


def _storable(envelope: Envelope) -> Envelope:
    def storable(person: Person) -> Person:
        ids = {kind: encodable(value) for kind, value in person.ids.items()}
        return Person(encodable(person.student), encodable(person.name), ids)

    stored = msgspec.structs.replace(
        envelope,
        sender=storable(envelope.sender),
        members=list(map(storable, envelope.members)),
        reply_to=encodable(envelope.reply_to),
        reply_as=encodable(envelope.reply_as),
    )
    return envelope if stored == envelope else stored  # Nearly always, and then one copy is enough.
