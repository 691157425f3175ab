"""Reading and writing the gradebook's rows."""

import contextlib
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

import msgspec

from grader.course.course import Course
from grader.gradebook.database import connect, transaction
from grader.gradebook.records import Arrival, Edition, Entry, Grading, Issue, now
from grader.intake.people import Enrolled, Person

Numbered = TypeVar("Numbered", Grading, Entry, Issue)
Frozen = TypeVar("Frozen", Person, Enrolled)


class Extent(NamedTuple):
    """The last row of each table that a grade depends on. Rows are only ever added, so any change shows here."""

    arrivals: int
    rosters: int
    entries: int
    gradings: int


def pack_sources(files: Mapping[str, bytes]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(files), 1)


@contextlib.contextmanager
def open_gradebook(course: Course, *, trial: bool = False) -> Iterator["Gradebook"]:
    with connect(course, trial=trial) as connection:
        yield Gradebook(connection)


class Gradebook:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute
        self._connection = connection

    def transaction(self) -> contextlib.AbstractContextManager[None]:
        return transaction(self._connection)

    def extent(self) -> Extent:
        lasts = ", ".join(f"(SELECT coalesce(max(id), 0) FROM {table})" for table in Extent._fields)
        return Extent(*self._sql(f"SELECT {lasts}").fetchone())

    def editions(self, slug: str) -> dict[int, Edition]:
        rows = self._sql("SELECT id, body FROM editions WHERE slug = ? ORDER BY id", [slug])
        return {id: msgspec.json.decode(body, type=Edition) for id, body in rows}

    def add_edition(self, slug: str, edition: Edition) -> int:
        return self._add("editions", slug, msgspec.json.encode(edition))

    def rosters(self) -> dict[str, list[Enrolled]]:
        rows = self._sql("SELECT slug, body, max(id) FROM rosters GROUP BY slug ORDER BY 3")
        seen: dict[bytes, Enrolled] = {}
        rosters = ((slug, msgspec.json.decode(body, type=list[Enrolled])) for slug, body, _ in rows)
        return {slug: [_shared(row, seen) for row in roster] for slug, roster in rosters}

    def add_roster(self, slug: str, roster: list[Enrolled]) -> None:
        self._add("rosters", slug, msgspec.json.encode(roster))

    def arrivals(self) -> list[Arrival]:
        """Each student's latest, for every assignment, withdrawn ones included."""
        rows = self._sql("SELECT body, max(id) FROM arrivals GROUP BY slug, student ORDER BY 2")
        arrivals, seen = [], dict[bytes, Person]()
        for body, _ in rows:
            arrival = msgspec.json.decode(body, type=Arrival)
            arrival.slug, arrival.person = sys.intern(arrival.slug), _shared(arrival.person, seen)
            arrival.envelope = msgspec.structs.replace(arrival.envelope, sender=_shared(arrival.envelope.sender, seen))
            arrivals.append(arrival)
        return arrivals

    def arrivals_of(self, slug: str, student: str) -> list[Arrival]:
        rows = self._sql("SELECT body FROM arrivals WHERE slug = ? AND student = ? ORDER BY id", [slug, student])
        return [msgspec.json.decode(body, type=Arrival) for (body,) in rows]

    def add_arrival(self, arrival: Arrival) -> None:
        self._add("arrivals", arrival.slug, arrival.person.student, msgspec.json.encode(arrival))

    def gradings(self, slug: str, up_to: int = sys.maxsize) -> dict[str, Grading]:
        """Each student's latest, among those numbered `up_to` at most."""
        query = "SELECT student, max(id), body FROM gradings WHERE slug = ? AND id <= ? GROUP BY student"
        return {student: _numbered(id, body, Grading) for student, id, body in self._sql(query, [slug, up_to])}

    def gradings_of(self, slug: str, student: str, up_to: int = sys.maxsize) -> list[Grading]:
        query = "SELECT id, body FROM gradings WHERE slug = ? AND student = ? AND id <= ? ORDER BY id"
        return [_numbered(id, body, Grading) for id, body in self._sql(query, [slug, student, up_to])]

    def add_grading(self, slug: str, student: str, grading: Grading, result: bytes, sources: bytes) -> None:
        number = self._add("gradings", slug, student, msgspec.json.encode(grading))
        self._sql("INSERT INTO results VALUES (?, ?)", [number, result])
        self._sql("INSERT OR IGNORE INTO sources VALUES (?, ?)", [grading.digest, sources])
        self.dequeue(slug, [student])

    def result(self, grading: Grading) -> bytes:
        return bytes(self._sql("SELECT compressed FROM results WHERE grading = ?", [grading.number]).fetchone()[0])

    def sources(self, digest: str) -> dict[str, bytes]:
        (compressed,) = self._sql("SELECT compressed FROM sources WHERE digest = ?", [digest]).fetchone()
        return msgspec.msgpack.decode(zlib.decompress(compressed), type=dict[str, bytes])

    def issues(self, slug: str) -> dict[str, Issue]:
        """By code, each with its latest key."""
        rows = self._sql("SELECT code, max(id), body FROM papers WHERE slug = ? GROUP BY code ORDER BY 2", [slug])
        return {code: _numbered(id, body, Issue) for code, id, body in rows}

    def add_paper(self, slug: str, issue: Issue, paper: bytes) -> None:
        self._add("papers", slug, issue.code, msgspec.json.encode(issue), paper)

    def paper(self, number: int) -> bytes:
        return bytes(self._sql("SELECT compressed FROM papers WHERE id = ?", [number]).fetchone()[0])

    def entries(self) -> list[Entry]:
        return [_numbered(id, body, Entry) for id, body in self._sql("SELECT id, body FROM entries ORDER BY id")]

    def add_entries(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._add("entries", msgspec.json.encode(entry))

    def reported_up_to(self, slug: str) -> int:
        """The last grading of the last run that reached its end."""
        return self._highest("last_grading", "runs", slug)

    def finish_run(self, slug: str) -> None:
        if (last := self._highest("id", "gradings", slug)) > self.reported_up_to(slug):
            self._add("runs", slug, last)

    def queue(self, slug: str) -> list[str]:
        """The students whom a run set out to grade, and has not."""
        return [student for (student,) in self._sql("SELECT student FROM queue WHERE slug = ? ORDER BY 1", [slug])]

    def enqueue(self, slug: str, students: Iterable[str]) -> None:
        self._connection.executemany("INSERT OR IGNORE INTO queue VALUES (?, ?)", ((slug, key) for key in students))

    def dequeue(self, slug: str, students: Iterable[str]) -> None:
        self._connection.executemany("DELETE FROM queue WHERE slug = ? AND student = ?", ((slug, k) for k in students))

    def withdraw(self, arrival: Arrival, why: str) -> None:
        self.add_arrival(msgspec.structs.replace(arrival, withdrawn=why, stored=now()))

    def _highest(self, column: str, table: str, slug: str) -> int:
        return int(self._sql(f"SELECT max({column}) FROM {table} WHERE slug = ?", [slug]).fetchone()[0] or 0)

    def _add(self, table: str, *values: object) -> int:
        return self._sql(f"INSERT INTO {table} VALUES (NULL{', ?' * len(values)})", values).lastrowid or 0


def _shared(record: Frozen, seen: dict[bytes, Frozen]) -> Frozen:
    """Every assignment describes the same people, and one copy of each is enough."""
    return seen.setdefault(msgspec.msgpack.encode(record), record)


def _numbered(number: int, body: bytes, kind: type[Numbered]) -> Numbered:
    record = msgspec.json.decode(body, type=kind)
    record.number = number
    return record
