"""Running checks against a solution in the sandbox."""

import contextlib
import functools
import hashlib
import math
import signal
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import msgspec
import numpy as np

from grader.checks.failures import Outcome, StudentError
from grader.checks.plugin import Fixtures
from grader.checks.seeds import reset_globals, seeds_for
from grader.course.assignment import Assignment
from grader.errors import GraderFault
from grader.grading.kernel import Kernel
from grader.grading.precedents import Precedents, Remembering
from grader.grading.race import Expected, Race
from grader.grading.reference import Consultation, Reference
from grader.grading.result import Check
from grader.grading.source import Source
from grader.grading.suite import Case
from grader.grading.trial import CHECK_ENDINGS, Headroom, Trial, conclude, with_conduct
from grader.sandbox.conversation import Conversation
from grader.sandbox.guest import Guest
from grader.sandbox.lane import Lane, Lanes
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
    kernel_seconds: dict[str, float] = field(default_factory=dict)  # What the reference takes, for each timed check.
    precedents: Precedents = field(default_factory=Precedents)

    @property
    def checks(self) -> list[Check]:
        return [case.check for case in self.cases.values()]

    def untimed(self, ids: Iterable[str]) -> list[str]:
        """Only these say whether a function is right, so only they serve for diagnosis and prerequisites."""
        return [id for id in ids if not self.cases[id].check.timed]

    @contextlib.contextmanager
    def hosting(self, files: Files, lane: Lane, plan: LoadPlan | None = None) -> Iterator["Sitting"]:
        guest = Guest(lane, files, self.assignment.settings.limits, plan)
        try:
            guest.load()
            yield Sitting(self, guest, files)
        finally:
            guest.stop()

    def run(self, files: Files, lane: Lane, ids: Sequence[str]) -> dict[str, Trial]:
        """Kernels are checked, but not timed."""
        with self.hosting(files, lane) as sitting:
            return {id: sitting.run(id) for id in ids}

    def attempt(
        self,
        id: str,
        student: Remote,
        source: Source,
        reference: Remote | None = None,
        rng: Any = None,
        kernel: Kernel | None = None,
    ) -> Trial:
        case, seeds, names = self.cases[id], seeds_for(id, self.key), self.assignment.exports
        reference = reference or Consultation(self.reference)
        fixtures = Fixtures(
            student=Solution(student, names),
            reference=Solution(reference, names),
            rng=rng or np.random.default_rng(seeds.inputs),
            data=self.assignment.data_dir,
            kernel=kernel or Kernel(student, reference, names),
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
        return conclude(case.check, error, student, source, fixtures.kernel)


class Sitting:
    """One solution, loaded in a child, taking checks one after another."""

    def __init__(self, judge: Judge, guest: Guest, files: Files) -> None:
        self.guest, self.source = guest, Source(files.get)
        self._judge, self._files = judge, files
        self._headroom = Headroom()
        self._proven: set[str] = set()  # The functions that have passed a check.
        self._proving_seconds = 0.0

    def converse(self, id: str, kind: type[Conversation] = Conversation) -> Conversation:
        return kind(self.guest, *self._terms(id))

    def _terms(self, id: str) -> tuple[int, float]:
        """Readies the child, and gives the check's seed and time limit."""
        judge = self._judge
        self.guest.before_check()
        limit = self._headroom.limit(judge.cases[id].check, judge.uses.get(id, frozenset()))
        return seeds_for(id, judge.key).ambient, limit

    def grade(self, ids: Iterable[str], lanes: Lanes) -> dict[str, Trial]:
        return {id: self._race(id, lanes.second) if self._judge.cases[id].check.timed else self.run(id) for id in ids}

    def run(
        self,
        id: str,
        student: Conversation | None = None,
        reference: Remote | None = None,
        rng: Any = None,
        kernel: Kernel | None = None,
    ) -> Trial:
        judge, uses = self._judge, self._judge.uses.get(id, frozenset())
        as_usual = not (student or reference or rng or judge.cases[id].check.timed)
        if as_usual and judge.precedents.apply and (settled := self._by_precedent(id)):
            student, trial = settled
        else:
            student = student or self.converse(id)
            trial = judge.attempt(id, student, self.source, reference, rng, kernel)
        self.guest.after_check()
        trial.seconds, trial.used = student.seconds_used, student.used
        self._headroom.record(trial, uses)
        if trial.passed and not trial.verdict.timing:
            self._proven |= uses
            self._proving_seconds += trial.seconds
        return trial

    def _by_precedent(self, id: str) -> tuple[Conversation, Trial] | None:
        judge, student = self._judge, Remembering(self.guest, *self._terms(id))
        attempt = functools.partial(judge.attempt, id, student, self.source)
        if trial := judge.precedents.run(b"%x" % seeds_for(id, judge.key).inputs, student, attempt):
            return student, with_conduct(trial, judge.cases[id].check, student, self.source, failed=not trial.passed)
        self.guest.stop()
        return None

    def _race(self, id: str, lane: Lane) -> Trial:
        judge, student = self._judge, self.converse(id)
        # Any edit changes the inputs, so answers that were saved from earlier feedback are no use.
        digest = hashlib.sha256(msgspec.msgpack.encode(sorted(self._files.values()))).digest()
        rng = np.random.default_rng([seeds_for(id, judge.key).inputs, int.from_bytes(digest, "big")])
        # What a first call costs, as in a lazy import, was part of the earlier checks' time.
        start_up = 2 * self._proving_seconds if id in judge.uses and judge.uses[id] <= self._proven else math.inf
        with judge.hosting(judge.assignment.reference_files, lane) as rival:
            expected = Expected(judge.kernel_seconds.get(id, math.inf), start_up)
            race = Race(student, rival.converse(id), judge.assignment.exports, self.source, expected)
            return self.run(id, student, None, rng, race)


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
