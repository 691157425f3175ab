"""What a download changes in the gradebook, before any of it is graded."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

import msgspec

from grader.gradebook.delivery import deliver
from grader.gradebook.directory import Directory
from grader.gradebook.fingerprints import files_digest, reading_digest
from grader.gradebook.groups import Enrolment
from grader.gradebook.records import Arrival, Fingerprint
from grader.gradebook.register import Register
from grader.gradebook.store import Gradebook
from grader.gradebook.succession import continued, is_outdated, same_sending
from grader.intake import Submission
from grader.intake.matching import label
from grader.intake.people import Enrolled, Envelope, IdKind
from grader.intake.roster import read_roster
from grader.text import some_of


class Delivered(Protocol):
    students: list[str]
    remarks: list[str]

    def envelope(self, student: str) -> Envelope: ...

    def submission(self, student: str) -> Submission: ...


class Inputs(NamedTuple):
    open_download: Callable[[Collection[str]], Delivered]  # Given the ids on the roster.
    roster: Path | None
    times: Path | None
    on_time: bool
    whole_class: bool


class Reception:
    def __init__(self, register: Register, slug: str, inputs: Inputs) -> None:
        self.book, self.slug, self._whole_class = register.book, slug, inputs.whole_class
        self.earlier = {arrival.person.student: arrival for arrival in register.arrivals(self.slug)}
        self._known_roster = known = register.rosters.get(self.slug, [])
        given = read_roster(inputs.roster) if inputs.roster else []
        times = read_roster(inputs.times, times=True) if inputs.times else []
        self._replaces_times = bool(inputs.whole_class and inputs.times)
        self._enrolment = Enrolment(given, [] if given and inputs.whole_class else known, list(self.earlier.values()))
        known_ids = {id for row in self._enrolment.roster for id in row.person.ids.values()}
        self.download = inputs.open_download(known_ids)
        envelopes = {key: self.download.envelope(key) for key in self.download.students}
        if not any(IdKind.BRIGHTSPACE in row.person.ids for row in self._enrolment.roster):
            envelopes = {key: _with_known_ids(envelope, register.directory) for key, envelope in envelopes.items()}
        stored = register.sent_through_lms(self.slug, {arrival.person.student for arrival in self._enrolment.displaced})
        self.arrivals, remarks = deliver(self.slug, envelopes, self._enrolment, times, stored, on_time=inputs.on_time)
        self.remarks = [*self.download.remarks, *remarks]
        self.students = {arrival.person.student for arrivals in self.arrivals.values() for arrival in arrivals}

    def begin(self, fingerprint: Fingerprint | None) -> list[str]:
        """Store all that needs no grading. Returns the keys of the submissions that do."""
        editions = {id for id, edition in self.book.editions(self.slug).items() if edition.fingerprint == fingerprint}
        standing = {
            key: grading.reading
            for key, grading in self.book.gradings(self.slug).items()
            if grading.edition in editions and grading.status != "grader fault"
        }
        digests = {key: self._digests(key) for key in self.arrivals if self._is_known(key, standing)}
        with self.book.transaction():
            store_roster(self.book, self.slug, self._enrolment.roster, self._known_roster)
            self._withdraw()
            kept = [name for key, (digest, _) in digests.items() for name in self._keep_later_work(key, digest)]
            changed = []
            for key, arrivals in self.arrivals.items():
                students = [arrival.person.student for arrival in arrivals]
                if key in digests and all(standing.get(student) == digests[key][1] for student in students):
                    self.book.dequeue(self.slug, students)
                    for arrival in arrivals:
                        self.receive(arrival, digests[key][0])
                else:
                    self.book.enqueue(self.slug, students)
                    changed.append(key)
        if kept:
            self.remarks.append(
                f"The gradebook has later or mended work than this download, and keeps it, for {some_of(kept)}. "
                "To go back, see `--whole-class` and `grader withdraw`."
            )
        return changed

    def receive(self, arrival: Arrival, digest: str) -> None:
        earlier = basis = self.earlier.get(arrival.person.student)
        if earlier and earlier.timed_by_staff and self._replaces_times:
            basis = msgspec.structs.replace(earlier, submitted=earlier.envelope.submitted, timed_by_staff=False)
        arrival = continued(arrival, digest, basis)
        if not earlier or arrival != msgspec.structs.replace(earlier, stored=arrival.stored):
            self.book.add_arrival(arrival)

    def _is_known(self, key: str, graded: Collection[str]) -> bool:
        students = [arrival.person.student for arrival in self.arrivals[key]]
        return any(student in self.earlier or student in graded for student in students)

    def _digests(self, key: str) -> tuple[str, str]:
        submission = self.download.submission(key)
        digest = files_digest(submission, self.download.envelope(key))
        return digest, reading_digest(submission, digest)

    def _keep_later_work(self, key: str, digest: str) -> Iterator[str]:
        """Yields who has such work."""
        arrivals, count = self.arrivals[key], len(self.arrivals[key])
        for arrival in arrivals.copy():
            history = self.book.arrivals_of(self.slug, arrival.person.student)
            if is_outdated(arrival, digest, history, definitive=self._whole_class):
                arrivals.remove(arrival)
                if history[-1].mended and same_sending(arrival.envelope, history[-1].envelope):
                    self.receive(arrival, history[-1].digest)  # For any time that this run gives.
                yield label(arrival.person)
        for arrival in arrivals if len(arrivals) < count else []:
            if arrival.person.student not in self.earlier:
                arrival.hold = "The rest of its group has later or mended work. Grade that again, or confirm this."

    def _withdraw(self) -> None:
        reasons = {old.person.student: "the roster has them in another group" for old in self._enrolment.displaced}
        shared = {arrival.envelope.sender.student: arrival for a in self.arrivals.values() for arrival in a[:1]}
        for student, old in self.earlier.items():
            if student in self.students:
                continue
            if self._whole_class:
                reasons[student] = "not in the whole class's download"
            elif (
                (now := shared.get(student))
                and now.group
                and now.envelope.sender.name == old.envelope.sender.name
                and not old.group
            ):
                reasons[student] = "the roster names this group's members"
        if gone := [label(self.earlier[student].person) for student in reasons if student not in self.students]:
            self.remarks.append(f"Withdrew the stored submission of {some_of(gone)}.")
        for student, reason in reasons.items():
            self.book.withdraw(self.earlier.pop(student), reason)
        if self._whole_class:
            self.book.dequeue(self.slug, self.book.queue(self.slug))


def store_roster(book: Gradebook, slug: str, rows: list[Enrolled], known: list[Enrolled]) -> None:
    """Without its times and drafts, which describe this download and not the next."""
    roster = [Enrolled(row.person, row.group) for row in rows]
    if roster != known:
        book.add_roster(slug, roster)


def _with_known_ids(envelope: Envelope, directory: Directory) -> Envelope:
    """Brightspace's id is in no roster. Once it is tied to one that is, a namesake can no longer be taken for it."""
    sender = envelope.sender
    if known := directory.of_id(IdKind.BRIGHTSPACE, sender.ids.get(IdKind.BRIGHTSPACE, "")):
        lasting = {kind: id for kind, id in known.person.ids.items() if kind in (IdKind.LOGIN, IdKind.NUMBER)}
        return msgspec.structs.replace(envelope, sender=msgspec.structs.replace(sender, ids=lasting | sender.ids))
    return envelope
