"""Marking an exam: the sheets that have just come, and any stored ones whose key, paper or marks have changed."""

import contextlib
import functools
import hashlib
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.exams.answers.keys import is_key
from grader.exams.marking.code import code_runner
from grader.exams.marking.examiner import Candidate, Examiner, sheet_in
from grader.exams.marking.sittings import Sittings
from grader.exams.marking.verdicts import RunCode, no_code
from grader.exams.papers.ownership import Claim, Papers, Sat
from grader.exams.staff.rulings import rulings_of
from grader.gradebook.fingerprints import files_digest, fingerprint
from grader.gradebook.reception import Reception
from grader.gradebook.records import Arrival, Edition, Grading, Script
from grader.gradebook.register import Register
from grader.gradebook.results import gist, pack_result
from grader.gradebook.store import Gradebook, pack_sources
from grader.grading.pool import keep_to_one_core, run_sandboxed_tasks, run_tasks, worker_count
from grader.grading.result import Result, Status
from grader.intake.matching import label
from grader.intake.people import Lms
from grader.sandbox.settings import Mode
from grader.text import counted, some_of


class _Work(NamedTuple):
    arrival: Arrival
    files: dict[str, bytes]
    script: Script


class _Due(NamedTuple):
    candidate: Candidate
    files: dict[str, bytes]


class ExamRun:
    """Call `prepare`, then `mark`. Nothing is stored until all are marked, which takes seconds."""

    def __init__(self, course: Course, exam: Assignment, book: Gradebook, choose_mode: Callable[[], Mode]) -> None:
        self._course, self._exam, self._book = course, exam, book
        self._examiner = Examiner(exam, book)
        self._mode = choose_mode() if self._examiner.has_code else None
        self._edition = Edition(fingerprint(exam, self._mode), self._examiner.parts, {}, exam.settings.terms)
        self._papers = Papers(self._examiner.issues)
        self._newest_issue = max((issue.number for issue in self._examiner.issues.values()), default=0)
        self._gradings = book.gradings(exam.slug)
        self._reception: Reception | None = None
        self._arriving: list[_Work] = []
        self._due: list[_Due] = []
        self._withdrawn: dict[str, tuple[Arrival, str]] = {}  # With the reason.
        self.remarks: list[str] = []

    def prepare(self, reception: Reception | None = None, *, again: bool = False) -> list[str]:
        """Returns the students who will be marked."""
        slug, self._reception = self._exam.slug, reception
        arriving = list(_arriving(reception)) if reception else []
        register = Register(self._course, self._book, [work.arrival for work in arriving])
        sittings = Sittings(Register(self._course, self._book), slug, self._papers)
        candidates = self._admitted([(work, self._candidate(register, work)) for work in arriving], sittings)
        self._arriving = [work for work, _ in candidates]
        candidates += [(work, self._candidate(register, work)) for work in self._stored_work(sittings)]

        editions = {id for id, edition in self._book.editions(slug).items() if edition == self._edition}
        for work, found in candidates:
            candidate = _held_if_a_second_try(found, sittings)
            if again or not self._grading_stands(candidate, editions):
                self._due.append(_Due(candidate, work.files))
        return [due.candidate.student for due in self._due]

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
                at, paper = task
                candidate = self._due[at].candidate
                return self._graded(candidate, self._examiner.mark(candidate, paper, run_code))

            def start_worker(slot: int) -> Callable[[tuple[int, bytes]], tuple[Grading, bytes]]:
                keep_to_one_core(slot, worker_count(jobs), len(self._due))
                return mark_one

            finished = run(tasks, worker_count(jobs), start_worker)
            for (at, _), graded in stack.enter_context(contextlib.closing(finished)):
                candidate = self._due[at].candidate
                done[at] = graded or self._lost_with_worker(candidate)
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
            for arrival, reason in self._withdrawn.values():
                book.withdraw(arrival, reason)
            for at, (grading, result) in sorted(done.items()):
                candidate, files = self._due[at]
                grading.edition = edition
                book.add_grading(slug, candidate.student, grading, result, pack_sources(files))

    def _candidate(self, register: Register, work: _Work) -> Candidate:
        seat = register.seat(register.directory.of_arrival(work.arrival), self._exam.slug)
        (sheet, typed), issues, rulings = sheet_in(work.files), self._examiner.issues, rulings_of(seat)
        student, digest = work.arrival.person.student, work.arrival.digest
        old = self._gradings.get(student)
        marked_against = old.script.paper if old and old.script and old.digest == digest else ""
        claim = Claim(sheet.paper, digest, typed, marked_against)
        sat = self._papers.sat(seat, claim) if issues and not work.script.held else Sat()
        script = msgspec.structs.replace(
            work.script,
            paper=sat.code,
            sitting=issues[sat.code].sitting if sat.code else 0,
            issue=issues[sat.code].number if sat.code else 0,
            ruling=max((entry.number for entry in rulings), default=0),
        )
        return Candidate(student, digest, script, sheet, typed, sat, self._papers.issued_to(seat), rulings)

    def _admitted(self, arriving: list[tuple[_Work, Candidate]], sittings: Sittings) -> list[tuple[_Work, Candidate]]:
        admitted, refused = [], []
        for work, new in arriving:
            if sittings.is_superseded(new):
                refused.append(label(work.arrival.person))
                continue
            admitted.append((work, new))
            old = sittings.earlier(new)
            if old and old[0].person.student != new.student and new.script.sitting > old[1].sitting:
                self._withdrawn[old[0].person.student] = old[0], f"the resit came under the id {new.student}"
        if refused:
            self.remarks.append(
                f"The gradebook has a later sitting or a mended sheet, and keeps it, for {some_of(refused)}. "
                "To go back, use `grader withdraw` first."
            )
        return admitted

    def _stored_work(self, sittings: Sittings) -> list[_Work]:
        """The sheets in the gradebook that this run neither replaces nor withdraws."""
        present = {work.arrival.person.student for work in self._arriving}
        others = [
            (seat.arrival, seat.script)
            for key, seat in sittings.stored.items()
            if key not in present and seat.arrival and seat.script
        ]
        self._withdraw_a_trial(others, sittings)
        return [
            _Work(arrival, self._book.sources(arrival.digest), script)
            for arrival, script in others
            if arrival.person.student not in self._withdrawn
        ]

    def _withdraw_a_trial(self, others: list[tuple[Arrival, Script]], sittings: Sittings) -> None:
        """Keys that were graded to try the exam must not stay as the grades of those who hand in nothing."""
        scripts = [seat.script for seat in sittings.stored.values() if seat.script]
        was_a_trial = 2 * sum(script.is_key for script in scripts) > len(scripts)
        keys = [arrival for arrival, script in others if script.is_key and arrival.envelope.lms is Lms.FOLDERS]
        if keys and was_a_trial and any(not work.script.is_key for work in self._arriving):
            self._withdrawn |= {arrival.person.student: (arrival, "it was the staff's key") for arrival in keys}
            names = some_of([arrival.person.student for arrival in keys], 3)
            self.remarks.append(f"Withdrew {counted(len(keys), 'key')} from an earlier trial: {names}.")

    def _grading_stands(self, candidate: Candidate, editions: set[int]) -> bool:
        old = self._gradings.get(candidate.student)
        if not old or old.status == Status.GRADER_FAULT:
            return False
        return old.edition in editions and old.reading == self._reading(candidate)

    def _reading(self, candidate: Candidate) -> str:
        """A digest of all that a result depends on, besides the edition. Any new paper may be one that it resembles."""
        facts = [candidate.digest, candidate.script, candidate.sat, self._newest_issue]
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()

    def _lost_with_worker(self, candidate: Candidate) -> tuple[Grading, bytes]:
        lost = self._examiner.unmarked(candidate.student, Status.GRADER_FAULT, "", "A worker process died.")
        return self._graded(candidate, lost)

    def _graded(self, candidate: Candidate, result: Result) -> tuple[Grading, bytes]:
        grading = gist(result, candidate.digest, self._reading(candidate), 0)
        waiting = {check.check.part for check in result.checks if check.score is None}
        grading.parts = {part: round(points, 2) for part, points in grading.parts.items() if part not in waiting}
        grading.script = candidate.script
        return grading, pack_result(result)


def _held_if_a_second_try(candidate: Candidate, sittings: Sittings) -> Candidate:
    if not (resit := sittings.second_try(candidate)):
        return candidate
    doubt = (
        f"It answers paper {candidate.sat.code} anew, after the resit {resit.code} was issued. "
        "To accept that, use `grader assign`."
    )
    script = msgspec.structs.replace(candidate.script, paper="", sitting=0, issue=0)
    return candidate._replace(script=script, sat=Sat(doubt=doubt))


def _arriving(reception: Reception) -> Iterator[_Work]:
    for key in reception.begin(None):
        submission = reception.download.submission(key)
        digest = files_digest(submission, reception.download.envelope(key))
        script = Script(submission.notes, submission.doubts, submission.held or "", is_key(submission))
        for arrival in reception.arrivals[key]:
            yield _Work(msgspec.structs.replace(arrival, digest=digest), submission.files, script)
