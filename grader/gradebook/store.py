"""Reading and writing the gradebook's rows."""

import contextlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

import msgspec

from grader.course.course import Course
from grader.gradebook.database import connect, transaction
from grader.gradebook.records import Arrival, Edition, Entry, Grading, Issue, now
from grader.intake.people import Enrolled

Numbered = TypeVar("Numbered", Grading, Entry, Issue)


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

    def editions(self, slug: str) -> dict[int, Edition]:
        rows = self._sql("SELECT id, body FROM editions WHERE slug = ? ORDER BY id", [slug])
        return {id: msgspec.json.decode(body, type=Edition) for id, body in rows}

    def add_edition(self, slug: str, edition: Edition) -> int:
        return self._add("editions", slug, msgspec.json.encode(edition))

    def rosters(self) -> dict[str, list[Enrolled]]:
        rows = self._sql("SELECT slug, body, max(id) FROM rosters GROUP BY slug ORDER BY 3")
        return {slug: msgspec.json.decode(body, type=list[Enrolled]) for slug, body, _ in rows}

    def add_roster(self, slug: str, roster: list[Enrolled]) -> None:
        self._add("rosters", slug, msgspec.json.encode(roster))

    def arrivals(self) -> list[Arrival]:
        """Each student's latest, for every assignment, withdrawn ones included."""
        rows = self._sql("SELECT body, max(id) FROM arrivals GROUP BY slug, student ORDER BY 2")
        return [msgspec.json.decode(body, type=Arrival) for body, _ in rows]

    def arrivals_of(self, slug: str, student: str) -> list[Arrival]:
        rows = self._sql("SELECT body FROM arrivals WHERE slug = ? AND student = ? ORDER BY id", [slug, student])
        return [msgspec.json.decode(body, type=Arrival) for (body,) in rows]

    def add_arrival(self, arrival: Arrival) -> None:
        self._add("arrivals", arrival.slug, arrival.person.student, msgspec.json.encode(arrival))

    def gradings(self, slug: str) -> dict[str, Grading]:
        """Each student's latest."""
        rows = self._sql("SELECT student, max(id), body FROM gradings WHERE slug = ? GROUP BY student", [slug])
        return {student: _numbered(id, body, Grading) for student, id, body in rows}

    def gradings_of(self, slug: str, student: str) -> list[Grading]:
        rows = self._sql("SELECT id, body FROM gradings WHERE slug = ? AND student = ? ORDER BY id", [slug, student])
        return [_numbered(id, body, Grading) for id, body in rows]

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


def _numbered(number: int, body: bytes, kind: type[Numbered]) -> Numbered:
    record = msgspec.json.decode(body, type=kind)
    record.number = number
    return record
