"""One submission to one result."""

import contextlib
import re
import signal
import traceback
from collections.abc import Iterator, Mapping
from types import FrameType

import numpy as np
import pytest

from grader.checks.failures import Location, Mismatch, Outcome, StudentError
from grader.checks.notes import take_notes
from grader.checks.plugin import Fixtures
from grader.checks.seeds import reset_globals, seeds_for
from grader.course import Assignment
from grader.errors import GraderFault
from grader.grading.reference import Consultation, Reference, ReferenceFailed
from grader.grading.result import FileProblem, Frame, Result, Verdict
from grader.grading.scoring import score, unmarked
from grader.grading.suite import Case
from grader.intake import Submission
from grader.sandbox.conversation import Conversation
from grader.sandbox.guest import Guest
from grader.sandbox.lane import Lane
from grader.sandbox.remote import Solution
from grader.sandbox.settings import MAX_OUTPUT_BYTES
from grader.text import printable

_MAX_NOTES = 5
_CHECK_ENDINGS = (Exception, SystemExit, pytest.fail.Exception, pytest.skip.Exception)


class _CheckOverran(BaseException):
    """The trusted side itself ran too long, as when it loops up to a number that a student returned."""


class Judge:
    def __init__(self, assignment: Assignment, cases: list[Case], reference: Reference, key: bytes) -> None:
        self.checks = [case.check for case in cases]
        self.faulty: dict[str, str] = {}  # The checks that the reference itself fails, with the reason.
        self._assignment, self._cases, self._reference = assignment, cases, reference
        self._seeds = {check.id: seeds_for(check.id, key) for check in self.checks}
        self._data_dir = assignment.data_dir
        signal.signal(signal.SIGVTALRM, _raise_overran)

    def grade(self, submission: Submission, lane: Lane) -> Result:
        slug = self._assignment.slug
        if submission.held:
            return unmarked(submission.student, slug, self.checks, Outcome.PENDING, submission.held)
        guest = Guest(lane, submission.files, self._assignment.settings.limits)
        source = _Source(submission.files)
        try:
            try:
                guest.load()
                verdicts = [self._run(case, guest, source) for case in self._cases]
            finally:
                guest.stop()
        except GraderFault as fault:
            return unmarked(submission.student, slug, self.checks, Outcome.GRADER_FAULT, str(fault))
        problems = [FileProblem("file", module, 0, "", f"{module} was not handed in.") for module in submission.missing]
        problems += [
            FileProblem(
                problem.kind, problem.file, problem.line, source.line(problem.file, problem.line), problem.message
            )
            for problem in guest.problems
        ]
        return score(submission, slug, self.checks, verdicts, problems, broke_protocol=guest.broke_protocol)

    def _run(self, case: Case, guest: Guest, source: "_Source") -> Verdict:
        check = case.check
        if check.id in self.faulty:
            return Verdict(Outcome.GRADER_FAULT, for_staff=self.faulty[check.id])
        seeds, names = self._seeds[check.id], self._assignment.exports
        guest.before_check()
        student = Conversation(guest, seeds.ambient, check.cpu_seconds)
        reference = Consultation(self._reference)
        rng = np.random.default_rng(seeds.inputs)
        reset_globals(seeds.ambient)
        error: BaseException | None = None
        try:
            with _own_cpu_limit(2 * check.cpu_seconds + 5):
                case.run(Fixtures(Solution(student, names), Solution(reference, names), rng, self._data_dir))
        except (*_CHECK_ENDINGS, _CheckOverran) as raised:
            error = raised
        guest.after_check()

        # An accident stands even if the check caught it.
        error = next((e for e in (student.fatal, error) if isinstance(e, GraderFault)), student.fatal or error)
        verdict = _verdict(error, source) if error else Verdict(Outcome.PASSED)
        verdict.notes = [printable(note) for note in take_notes()[:_MAX_NOTES]]
        if error and student.printed:
            cut = "…" if len(student.printed) > MAX_OUTPUT_BYTES else ""
            verdict.printed = printable(student.printed[:MAX_OUTPUT_BYTES].decode(errors="replace")) + cut
        return verdict


def _verdict(error: BaseException, source: "_Source") -> Verdict:
    if isinstance(error, GraderFault):
        raise error
    if isinstance(error, StudentError):
        return Verdict(error.outcome, str(error), traceback=[source.frame(location) for location in error.stack])
    if isinstance(error, Mismatch):
        return Verdict(Outcome.WRONG, printable(str(error)), error.stage)
    if isinstance(error, _CheckOverran):
        return Verdict(Outcome.TIMED_OUT, "Checking what your code returned took too long.")
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return Verdict(Outcome.WRONG, printable(_plain_assertion(str(error))))
    message = "The check could not use what your code gave it."
    if not isinstance(error, ReferenceFailed):
        message += f" {type(error).__name__}: {error}"
    return Verdict(Outcome.WRONG, printable(message), "unusable", for_staff=_last_frames(error.__cause__ or error))


def _plain_assertion(text: str) -> str:
    """The author's message if there is one, and otherwise the first line of pytest's account."""
    message, _, account = ("\n" + text).partition("\nassert ")
    return message.strip() or (f"This should be true, but is not: {account.splitlines()[0]}" if account else "")


def _last_frames(error: BaseException) -> str:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [f"{file}, line {line}" for file, line in frames if re.search("/(solutions|assignments)/", file)]
    return printable(f"{type(error).__name__}: {error}" + (f" ({own[-1]})" if own else ""))


def _raise_overran(_signal: int, _frame: FrameType | None) -> None:
    raise _CheckOverran


@contextlib.contextmanager
def _own_cpu_limit(seconds: float) -> Iterator[None]:
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class _Source:
    """Source lines come from the files that were handed in, never from what a child says they hold."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._lines: dict[str, list[bytes]] = {}

    def line(self, file: str, number: int) -> str:
        if file not in self._lines:
            self._lines[file] = self._files.get(file, b"").splitlines()
        lines = self._lines[file]
        return printable(lines[number - 1].decode(errors="replace").strip(), 200) if 0 < number <= len(lines) else ""

    def frame(self, location: Location) -> Frame:
        return Frame(*location, self.line(location.file, location.line))
