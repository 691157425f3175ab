"""Marking an exam: the sheets that have just come, and any stored ones whose key, paper or marks have changed."""

import contextlib
import functools
import hashlib
import os
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.exams.code import code_runner
from grader.exams.examiner import Candidate, Examiner, sheet_in
from grader.exams.keys import is_key
from grader.exams.ownership import Claim, Papers, Sat
from grader.exams.rulings import rulings_of
from grader.exams.verdicts import RunCode, no_code
from grader.gradebook.fingerprints import files_digest, fingerprint
from grader.gradebook.reception import Reception
from grader.gradebook.records import Arrival, Edition, Grading, Script
from grader.gradebook.register import Register
from grader.gradebook.results import gist, pack_result
from grader.gradebook.store import Gradebook, pack_sources
from grader.grading.pool import run_sandboxed_tasks, run_tasks
from grader.grading.result import Result, Status
from grader.intake.matching import label
from grader.intake.people import Lms
from grader.sandbox.settings import Mode
from grader.text import counted, some_of


class _Work(NamedTuple):
    arrival: Arrival
    files: dict[str, bytes]
    script: Script


class ExamRun:
    """Nothing is stored until all are marked, which takes seconds."""

    def __init__(self, course: Course, exam: Assignment, book: Gradebook, choose_mode: Callable[[], Mode]) -> None:
        self._course, self._exam, self._book = course, exam, book
        self._examiner = Examiner(exam, book)
        self._mode = choose_mode() if self._examiner.has_code else None
        self._edition = Edition(fingerprint(exam, self._mode), self._examiner.parts, {}, exam.settings.terms)
        self._papers = Papers(self._examiner.issues)
        self._gradings = book.gradings(exam.slug)
        self._reception: Reception | None = None
        self._arriving: list[_Work] = []
        self._due: list[tuple[Candidate, dict[str, bytes]]] = []
        self._displaced_keys: list[Arrival] = []
        self.remarks: list[str] = []

    def prepare(self, reception: Reception | None = None, *, again: bool = False) -> list[str]:
        """Returns the students who will be marked."""
        slug, self._reception = self._exam.slug, reception
        arriving = list(_arriving(reception)) if reception else []
        register = Register(self._course, self._book, [work.arrival for work in arriving])
        candidates = [(work, self._candidate(register, work)) for work in arriving]
        if resat := [label(work.arrival.person) for work, new in candidates if self._has_resat(new)]:
            self.remarks.append(
                f"The gradebook has a later sitting or a mended sheet, and keeps it, for {some_of(resat)}. "
                "To go back, use `grader withdraw` first."
            )
        candidates = [(work, new) for work, new in candidates if not self._has_resat(new)]
        self._arriving = [work for work, _ in candidates]

        present = {work.arrival.person.student for work in self._arriving}
        for arrival in Register(self._course, self._book).arrivals(slug):
            if (student := arrival.person.student) in present or not (script := self._gradings[student].script):
                continue
            if script.is_key and arrival.envelope.lms is Lms.FOLDERS and any(not new.script.is_key for new in arriving):
                self._displaced_keys.append(arrival)
            else:
                work = _Work(arrival, self._book.sources(arrival.digest), script)
                candidates.append((work, self._candidate(register, work)))
        if self._displaced_keys:
            self.remarks.append(f"Withdrew {counted(len(self._displaced_keys), 'key')} from an earlier trial.")

        editions = {id for id, edition in self._book.editions(slug).items() if edition == self._edition}
        for work, candidate in candidates:
            old = self._gradings.get(candidate.student)
            stands = old and old.edition in editions and old.reading == self._reading(candidate)
            if again or not (old and stands) or old.status == Status.GRADER_FAULT:
                self._due.append((candidate, work.files))
        return [candidate.student for candidate, _ in self._due]

    def mark(self, jobs: int | None, *private: Path) -> Generator[str, None, None]:
        """Yields each student as they are done."""
        issues, done = self._examiner.issues, dict[int, tuple[Grading, bytes]]()
        tasks = (
            (at, self._book.paper(issues[candidate.sat.code].number) if candidate.sat.code else b"")
            for at, (candidate, _) in enumerate(self._due)
        )
        with contextlib.ExitStack() as stack:
            run_code: RunCode = no_code
            run = run_tasks
            if self._mode and self._due:
                run_code = runner = stack.enter_context(code_runner(self._course, self._exam, self._mode, *private))
                run = functools.partial(run_sandboxed_tasks, runner.server)

            def mark_one(task: tuple[int, bytes]) -> tuple[Grading, bytes]:
                candidate = self._due[task[0]][0]
                return self._graded(candidate, self._examiner.mark(candidate, task[1], run_code))

            finished = run(tasks, jobs or len(os.sched_getaffinity(0)), lambda _: mark_one)
            for (at, _), graded in stack.enter_context(contextlib.closing(finished)):
                candidate = self._due[at][0]
                lost = self._examiner.unmarked(candidate.student, Status.GRADER_FAULT, "", "A worker process died.")
                done[at] = graded or self._graded(candidate, lost)
                yield candidate.student
        self._store(done)

    def _store(self, done: dict[int, tuple[Grading, bytes]]) -> None:
        book, slug = self._book, self._exam.slug
        with book.transaction():
            editions = book.editions(slug)
            is_latest = editions and editions[max(editions)] == self._edition
            edition = max(editions) if is_latest else book.add_edition(slug, self._edition)
            if self._reception:
                book.dequeue(slug, self._reception.students)
                for work in self._arriving:
                    self._reception.receive(work.arrival, work.arrival.digest)
            for arrival in self._displaced_keys:
                book.withdraw(arrival, "it was the staff's key")
            for at, (grading, result) in sorted(done.items()):
                candidate, files = self._due[at]
                grading.edition = edition
                book.add_grading(slug, candidate.student, grading, result, pack_sources(files))

    def _candidate(self, register: Register, work: _Work) -> Candidate:
        seat = register.seat(register.directory.of_arrival(work.arrival), self._exam.slug)
        (sheet, typed), issues, rulings = sheet_in(work.files), self._examiner.issues, rulings_of(seat)
        student, digest = work.arrival.person.student, work.arrival.digest
        old = self._gradings.get(student)
        claim = Claim(
            sheet.paper, digest, typed, old.script.paper if old and old.script and old.digest == digest else ""
        )
        sat = self._papers.sat(seat, claim) if issues and not work.script.held else Sat()
        script = msgspec.structs.replace(
            work.script,
            paper=sat.code,
            sitting=issues[sat.code].sitting if sat.code else 0,
            issue=issues[sat.code].number if sat.code else 0,
            ruling=max((entry.number for entry in rulings), default=0),
        )
        return Candidate(student, digest, script, sheet, typed, sat, [sat.code, *self._papers.issued_to(seat)], rulings)

    def _has_resat(self, new: Candidate) -> bool:
        """Grading the first sitting's download again must not undo a resit."""
        assert self._reception
        old = self._gradings.get(new.student) if new.student in self._reception.earlier else None
        if not (old and old.script and old.script.paper) or new.digest == old.digest:
            return False
        history = self._book.arrivals_of(self._exam.slug, new.student)
        came_before = any(arrival.digest == new.digest for arrival in history)
        return 0 < new.script.sitting < old.script.sitting or (came_before and new.sat.code != old.script.paper)

    def _reading(self, candidate: Candidate) -> str:
        others = max((issue.number for issue in self._examiner.issues.values()), default=0)
        return hashlib.sha256(
            msgspec.json.encode([candidate.digest, candidate.script, candidate.sat, others])
        ).hexdigest()

    def _graded(self, candidate: Candidate, result: Result) -> tuple[Grading, bytes]:
        grading = gist(result, candidate.digest, self._reading(candidate), 0)
        waiting = {check.check.part for check in result.checks if check.score is None}
        grading.parts = {part: round(points, 2) for part, points in grading.parts.items() if part not in waiting}
        grading.script = candidate.script
        return grading, pack_result(result)


def _arriving(reception: Reception) -> Iterator[_Work]:
    for key in reception.begin(None):
        submission = reception.download.submission(key)
        digest = files_digest(submission, reception.download.envelope(key))
        script = Script(submission.notes, submission.doubts, submission.held or "", is_key(submission))
        for arrival in reception.arrivals[key]:
            yield _Work(msgspec.structs.replace(arrival, digest=digest), submission.files, script)
