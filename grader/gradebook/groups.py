"""Who is in the class and in which group, from this run's roster and from what the gradebook holds."""

import collections
import re
from collections.abc import Sequence

import msgspec

from grader.gradebook.records import Arrival
from grader.intake.matching import match
from grader.intake.people import Enrolled, Envelope, IdKind, Lms, Person


class Enrolment:
    def __init__(self, given: Sequence[Enrolled], known: Sequence[Enrolled], stored: Sequence[Arrival]) -> None:
        self.roster = _merged(given, known)
        self._is_new = bool(given)
        self._ids = {id for row in self.roster for id in row.person.ids.values()}
        # Gradescope lists its groups itself.
        grouped = [arrival for arrival in stored if arrival.group and not arrival.envelope.members]
        rows = list(self.roster)
        self.displaced: list[Arrival] = []  # Group work of students whom this run's roster has elsewhere.
        for index, at in match([arrival.person for arrival in grouped], [row.person for row in rows]).row_of.items():
            if at < len(given) and _squashed(rows[at].group) != _squashed(grouped[index].group):
                self.displaced.append(grouped[index])
            # A member keeps their key when a later roster goes by another id.
            person = msgspec.structs.replace(rows[at].person, student=grouped[index].person.student)
            rows[at] = msgspec.structs.replace(rows[at], person=person)
        self._alike: dict[str, dict[str, list[Enrolled]]] = collections.defaultdict(dict)
        for row in (row for row in rows if _squashed(row.group)):
            self._alike[_squashed(row.group)].setdefault(" ".join(row.group.casefold().split()), []).append(row)
        self._stored: dict[tuple[str, str], list[Enrolled]] = collections.defaultdict(list)
        for arrival in grouped:
            self._stored[_sender(arrival.envelope)].append(Enrolled(arrival.person, arrival.group))

    def members(self, envelope: Envelope) -> tuple[list[Enrolled], str]:
        """Nobody, if it is one student's own. The text says why, if it looks like a group's and fits none."""
        sender, stored = envelope.sender, self._stored.get(_sender(envelope), [])
        if stored and not self._is_new:  # The latest roster may be another section's, with the same group names.
            return stored, ""
        name = sender.name or sender.student
        alike = self._alike.get(_squashed(name), {})
        # A folder that is named after a student is theirs, even if a group has that name too.
        if not alike or (envelope.lms is Lms.FOLDERS and sender.student in self._ids):
            return [], ""
        canvas_id = sender.ids.get(IdKind.CANVAS)
        found = [alike[name.casefold()]] if name.casefold() in alike and not canvas_id else list(alike.values())
        if canvas_id and not (stored and len(found) == 1):  # Its sender may have left the course since.
            found = [rows for rows in found if any(_may_have(row.person, canvas_id) for row in rows)]
        if len(found) == 1:
            return found[0], ""
        names = " or ".join(rows[0].group for rows in alike.values())
        doubt = "which cannot be told apart" if found else "but the roster does not have its sender there"
        return [], f"It is named like the group {names}, {doubt}. Put the roster right."


def _merged(given: Sequence[Enrolled], known: Sequence[Enrolled]) -> list[Enrolled]:
    """The given rows come first. Sections can be graded apart, so the others stay."""
    found = match([row.person for row in given], [row.person for row in known]).row_of if given and known else {}
    groups = {_squashed(row.group) for row in given} - {""}
    rows = list(given)
    for at, old in found.items():
        new = given[at].person
        person = known[old].person.updated(new.student, new.name, new.ids)
        # A roster with no groups at all, such as Canvas's gradebook, does not break up those that are known.
        rows[at] = msgspec.structs.replace(given[at], person=person, group=(given[at] if groups else known[old]).group)
    keys, replaced = {row.person.student for row in given}, set(found.values())
    ids = {item for row in given for item in row.person.ids.items()}  # As in another assignment's worksheet.
    others = (
        row
        for at, row in enumerate(known)
        if at not in replaced and row.person.student not in keys and ids.isdisjoint(row.person.ids.items())
    )
    return rows + [Enrolled(row.person, "" if _squashed(row.group) in groups else row.group) for row in others]


def _may_have(person: Person, canvas_id: str) -> bool:
    return person.ids.get(IdKind.CANVAS, canvas_id) == canvas_id


def _sender(envelope: Envelope) -> tuple[str, str]:
    return envelope.sender.student, envelope.sender.name


def _squashed(name: str) -> str:
    """As Canvas writes a group's name."""
    return re.sub(r"[\W_]", "", name.casefold())
