"""Grading the submissions that need it, and storing the results as they come."""

import contextlib
import dataclasses
import time
from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple

from grader.gradebook.fingerprints import files_digest, reading_digest
from grader.gradebook.reception import Reception
from grader.gradebook.records import Edition, Fingerprint, Grading
from grader.gradebook.results import by_part, gist, pack_result
from grader.gradebook.store import pack_sources
from grader.grading.batch import Batch
from grader.grading.marker import Marker
from grader.grading.result import Result
from grader.grading.scoring import part_titles
from grader.intake import Submission
from grader.sandbox.lane import Lanes
from grader.text import encodable

_SECONDS_BETWEEN_COMMITS = 0.5  # Each waits for the disk. What a kill catches in between is graded again.

# Takes submissions by key as it has room, and yields each with its result, or with None if that was lost.
MarkElsewhere = Callable[
    [Iterable[tuple[str, Submission]]], Generator[tuple[str, Submission, Result | None], None, None]
]


class _Graded(NamedTuple):
    grading: Grading
    result: bytes
    sources: bytes


def grade_and_store(
    reception: Reception,
    batch: Batch,
    fingerprint: Fingerprint,
    keys: list[str],
    jobs: int | None,
    elsewhere: MarkElsewhere | None = None,
) -> Generator[str, None, None]:
    """Yields each key as it is done."""
    marker, download = Marker(batch.judge, batch.faulty), reception.download
    edition = reception.book.add_edition(reception.slug, _edition(batch, fingerprint))

    def read(key: str) -> Submission:
        return dataclasses.replace(download.submission(key), student=encodable(key))

    def record(key: str, submission: Submission, result: Result) -> _Graded:
        digest = files_digest(submission, download.envelope(key))
        code = {encodable(name): file for name, file in submission.files.items() if name.endswith(".py")}
        grading = gist(result, digest, reading_digest(submission, digest), edition)
        return _Graded(grading, pack_result(result), pack_sources(code))

    def grade_one(key: str, lanes: Lanes) -> _Graded:
        submission = read(key)
        return record(key, submission, marker.mark(submission, lanes))

    def grade_all() -> Generator[tuple[str, _Graded | None], None, None]:
        if elsewhere is None:
            yield from batch.run(keys, jobs, grade_one)
            return
        with contextlib.closing(elsewhere((key, read(key)) for key in keys)) as marked:
            for key, submission, result in marked:
                yield key, record(key, submission, result) if result else None

    def lost(key: str) -> _Graded:
        result = marker.lost_with_worker(encodable(key))
        earlier = reception.earlier.get(reception.arrivals[key][0].person.student)
        grading = gist(result, earlier.digest if earlier else "", "", edition)
        return _Graded(grading, pack_result(result), pack_sources({}))

    waiting: dict[str, _Graded] = {}
    committed = time.monotonic()
    try:
        with contextlib.closing(grade_all()) as finished:
            for key, graded in finished:
                waiting[key] = graded or lost(key)
                if time.monotonic() - committed > _SECONDS_BETWEEN_COMMITS:
                    ready, waiting, committed = waiting, {}, time.monotonic()
                    _store(reception, ready)
                yield key
    finally:
        _store(reception, waiting)


def _edition(batch: Batch, fingerprint: Fingerprint) -> Edition:
    worth = by_part((check.part, check.points) for check in batch.judge.checks)
    titles = part_titles(batch.judge.assignment.settings, batch.judge.checks)
    return Edition(fingerprint, {title: worth[title] for title in titles}, batch.faulty)


def _store(reception: Reception, ready: dict[str, _Graded]) -> None:
    with reception.book.transaction():
        for key, graded in ready.items():
            for arrival in reception.arrivals[key]:
                reception.receive(arrival, graded.grading.digest)
                reception.book.add_grading(reception.slug, arrival.person.student, *graded)
