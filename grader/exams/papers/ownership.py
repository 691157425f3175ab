"""Which paper an answer sheet is marked against. A sheet's own word counts only among its sender's papers."""

import collections
from collections.abc import Mapping
from typing import NamedTuple

from grader.errors import UserError
from grader.exams.papers.codes import as_issued
from grader.gradebook.marks import Signature
from grader.gradebook.records import Entry, Issue, Kind
from grader.gradebook.register import Register, Seat
from grader.intake.matching import label
from grader.intake.people import IdKind, Person
from grader.text import did_you_mean, one_line


class Claim(NamedTuple):
    """What is known of one sheet."""

    named: str
    digest: str
    typed: bool  # By staff, who need not also assign a spare whose code they put beside a student.
    marked_against: str  # If this same sheet was marked before.


class Sat(NamedTuple):
    code: str = ""
    doubt: str = ""  # For staff, if there is no code. It may name another student.
    assigned: bool = False  # Staff said so of this very sheet.


class Papers:
    def __init__(self, issues: Mapping[str, Issue]) -> None:
        self.issues = issues
        self._by_id: dict[tuple[IdKind, str], list[str]] = collections.defaultdict(list)
        for code, issue in issues.items():
            for id in _ids(issue.holder) if issue.holder else ():
                self._by_id[id].append(code)
        for id, codes in list(self._by_id.items()):
            holders = {
                (issues[code].sitting, holder.student.casefold()) for code in codes if (holder := issues[code].holder)
            }
            if len(holders) > len(dict(holders)):  # What two people share, such as an e-mail of "none", is no one's id.
                del self._by_id[id]

    def issued_to(self, seat: Seat) -> list[str]:
        """Oldest first. The gradebook's own link is for a student who has none of the ids that they had then."""
        by_id = {code for id in {*_ids(seat.person), *_ids(seat.student.person)} for code in self._by_id.get(id, ())}
        linked = {entry.item for entry in seat.entries if entry.kind is Kind.ISSUED}
        return sorted(by_id or linked, key=lambda code: self.issues[code].made)

    def sat(self, seat: Seat, claim: Claim) -> Sat:
        issues, code = self.issues, as_issued(claim.named)
        entries = sorted(_assignments(seat), key=lambda entry: entry.number)
        for entry in (entry for entry in reversed(entries) if entry.digest == claim.digest):
            return Sat(str(entry.value), assigned=True)
        # An assigned paper stands in for those of its own sitting.
        assigned = {issues[str(entry.value)].sitting: str(entry.value) for entry in entries}
        own = [*(each for each in self.issued_to(seat) if issues[each].sitting not in assigned), *assigned.values()]
        if code in own or (claim.typed and code in issues and issues[code].spare):
            return Sat(code)
        if not code and (claim.marked_against in own or len(own) == 1):
            return Sat(claim.marked_against if claim.marked_against in own else own[0])
        theirs = f"Theirs is {' or '.join(own)}." if own else "None is known to be theirs: is the roster right?"
        return Sat(doubt=f"{self._named(claim.named)} {theirs} To say which paper they sat, use `grader assign`.")

    def assignment(self, register: Register, slug: str, student: str, paper: str, signature: Signature) -> list[Entry]:
        """It settles the student's present sheet, unless that is from another sitting."""
        seat = register.seat_of(student, slug)
        values: dict[str, str | None]
        if paper.casefold() == "clear":
            sitting, values = 0, {entry.item: None for entry in _assignments(seat)}
        elif (code := as_issued(paper)) in self.issues:
            sitting = self.issues[code].sitting
            values = {f"sitting {sitting}": code}
        else:
            raise UserError(f"No paper `{paper}` was issued for this exam.{did_you_mean(code, self.issues)}")
        script, entries = seat.script, []
        for item, value in values.items():
            entry = seat.student.claim(signature.entry(Kind.ASSIGNED, slug, seat.person.student, value))
            entry.item, entry.digest = item, seat.digest if script and script.sitting in (0, sitting) else ""
            entries.append(entry)
        return entries

    def _named(self, named: str) -> str:
        if not (code := as_issued(named)):
            return "Its sheet names no paper."
        if code not in self.issues:
            return f"Its sheet names `{one_line(named, 40)}`, which is no paper of this exam."
        holder = self.issues[code].holder
        return f"Its sheet is that of {code}, {f'the paper of {label(holder)}' if holder else 'a spare paper'}."


def _assignments(seat: Seat) -> list[Entry]:
    return [entry for entry in seat.current().values() if entry.kind is Kind.ASSIGNED]


def _ids(person: Person) -> list[tuple[IdKind, str]]:
    return [(kind, value.casefold()) for kind, value in person.ids.items()]
