"""Running checks against a solution in the sandbox."""

import contextlib
import signal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from grader.checks.failures import Outcome, StudentError
from grader.checks.plugin import Fixtures
from grader.checks.seeds import reset_globals, seeds_for
from grader.course.assignment import Assignment
from grader.errors import GraderFault
from grader.grading.reference import Consultation, Reference
from grader.grading.result import Check
from grader.grading.suite import Case
from grader.grading.trial import CHECK_ENDINGS, Headroom, Source, Trial, conclude
from grader.sandbox.conversation import Conversation
from grader.sandbox.guest import Guest
from grader.sandbox.lane import Lane
from grader.sandbox.protocol import LoadPlan
from grader.sandbox.remote import Remote, Solution

Files = Mapping[str, bytes]


class _CheckOverran(BaseException):
    """The trusted side itself ran too long, as when it loops up to a number that a student returned."""


@dataclass
class Judge:
    assignment: Assignment
    cases: dict[str, Case]  # By id, public checks first.
    reference: Reference
    key: bytes
    uses: dict[str, frozenset[str]]  # For each check, the functions and classes that it calls itself.

    @property
    def checks(self) -> list[Check]:
        return [case.check for case in self.cases.values()]

    @contextlib.contextmanager
    def hosting(self, files: Files, lane: Lane, plan: LoadPlan | None = None) -> Iterator["Sitting"]:
        guest = Guest(lane, files, self.assignment.settings.limits, plan)
        try:
            guest.load()
            yield Sitting(self, guest, Source(files.get))
        finally:
            guest.stop()

    def run(self, files: Files, lane: Lane, ids: Sequence[str], plan: LoadPlan | None = None) -> dict[str, Trial]:
        with self.hosting(files, lane, plan) as sitting:
            return {id: sitting.run(id) for id in ids}

    def attempt(
        self, id: str, student: Remote, source: Source, reference: Remote | None = None, rng: Any = None
    ) -> Trial:
        case, seeds, names = self.cases[id], seeds_for(id, self.key), self.assignment.exports
        fixtures = Fixtures(
            student=Solution(student, names),
            reference=Solution(reference or Consultation(self.reference), names),
            rng=rng or np.random.default_rng(seeds.inputs),
            data=self.assignment.data_dir,
        )
        reset_globals(seeds.ambient)
        error: BaseException | None = None
        try:
            with _own_cpu_limit(2 * case.check.cpu_seconds + 5):
                case.run(fixtures)
        except _CheckOverran:
            error = student.fatal = StudentError(Outcome.TIMED_OUT, "Checking what your code returned took too long.")
        except CHECK_ENDINGS as raised:
            error = raised
        for candidate in (student.fatal, error):
            if isinstance(candidate, GraderFault):
                raise candidate
        return conclude(case.check, error, student, source)


class Sitting:
    """One solution, loaded in a child, taking checks one after another."""

    def __init__(self, judge: Judge, guest: Guest, source: Source) -> None:
        self.guest, self.source = guest, source
        self._judge = judge
        self._headroom = Headroom()

    def converse(self, id: str, kind: type[Conversation] = Conversation) -> Conversation:
        judge = self._judge
        self.guest.before_check()
        limit = self._headroom.limit(judge.cases[id].check, judge.uses.get(id, frozenset()))
        return kind(self.guest, seeds_for(id, judge.key).ambient, limit)

    def run(
        self, id: str, student: Conversation | None = None, reference: Remote | None = None, rng: Any = None
    ) -> Trial:
        student = student or self.converse(id)
        trial = self._judge.attempt(id, student, self.source, reference, rng)
        self.guest.after_check()
        trial.seconds, trial.used = student.seconds_used, student.used
        self._headroom.record(trial, self._judge.uses.get(id, frozenset()))
        return trial


def limit_checks_own_time() -> None:
    def overran(_signal: int, _frame: FrameType | None) -> None:
        raise _CheckOverran

    signal.signal(signal.SIGVTALRM, overran)


@contextlib.contextmanager
def _own_cpu_limit(seconds: float) -> Iterator[None]:
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
