"""How one run of one check ended. The batch and a student's own pytest both judge with this."""

import re
import traceback
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pytest

from grader.checks.compare import Array, without_tensors
from grader.checks.curves import take_curves
from grader.checks.failures import Mismatch, Outcome, StudentError
from grader.checks.notes import take_margin, take_notes
from grader.checks.patterns import explain
from grader.grading.kernel import Kernel, KernelFault
from grader.grading.result import Check, Picture, Timing, Verdict, Violation
from grader.grading.source import Source
from grader.sandbox.remote import Remote
from grader.sandbox.settings import MAX_OUTPUT_BYTES
from grader.sandbox.stand_in import leaves
from grader.text import printable

CHECK_ENDINGS = (Exception, SystemExit, pytest.fail.Exception, pytest.skip.Exception)

_MAX_NOTES = 5
_MAX_EVIDENCE_BYTES = 1 << 20  # It is kept for every failed check of a submission.
SHARE_AFTER_TIMEOUT, _SHARE_FOR_REPEAT = 1 / 5, 1 / 25
_SMALLEST_PICTURE, _LONGEST_LINE, _LARGEST_GRID = 6, 200, 32


class ReferenceFailed(Exception):
    """The reference raised. What it said may give away its source, so only staff see the cause."""


@dataclass
class Trial:
    verdict: Verdict
    evidence: Any = None  # What the failure consisted of: the wrong value, or the error's text.
    expected: Any = None
    margin: float | None = None
    seconds: float = 0.0
    used: set[str] = field(default_factory=set)

    @property
    def passed(self) -> bool:
        return self.verdict.outcome is Outcome.PASSED

    @property
    def earned(self) -> bool:
        """Passed, and within the from-scratch rules."""
        return self.passed and not self.verdict.violation


class Headroom:
    """Shortens the time limit after a timeout, so that an endless loop is waited for in full only once."""

    def __init__(self) -> None:
        self._looping: list[frozenset[str]] = []

    def limit(self, check: Check, uses: frozenset[str]) -> float:
        repeat = any(names and names <= uses for names in self._looping)
        return check.cpu_seconds * (_SHARE_FOR_REPEAT if repeat else SHARE_AFTER_TIMEOUT if self._looping else 1)

    def record(self, trial: Trial, uses: frozenset[str]) -> None:
        if trial.verdict.outcome is Outcome.TIMED_OUT and not trial.verdict.timing:  # Slow is not endless.
            self._looping.append(uses)


def conclude(check: Check, error: BaseException | None, student: Remote, source: Source, kernel: Kernel) -> Trial:
    error = student.fatal or error  # An accident stands even if the check caught it.
    if check.timed and not (error or kernel.finished):
        error = KernelFault("The check takes `kernel`, but does not call it, or catches its failure.")
    if kernel.timing and (not error or kernel.timing.cut_off):
        trial, error = Trial(_timed(kernel.timing)), None
    else:
        trial = _failed(error, student, source) if error else Trial(Verdict(Outcome.PASSED))
    trial.margin = take_margin()
    verdict = trial.verdict
    verdict.notes = [printable(note) for note in take_notes()[:_MAX_NOTES]]
    if curves := take_curves():  # They show a drift truly, where "right up to step 19" would only reflect a tolerance.
        verdict.curves, verdict.pattern, verdict.picture = curves, "", None
    return with_conduct(trial, check, student, source, failed=bool(error))


def with_conduct(trial: Trial, check: Check, student: Remote, source: Source, *, failed: bool) -> Trial:
    """Sets what the code did besides replying."""
    printed = student.printed if failed else b""
    cut = "…" if len(printed) > MAX_OUTPUT_BYTES else ""
    trial.verdict.printed = printable(printed[:MAX_OUTPUT_BYTES].decode(errors="replace")) + cut if printed else ""
    call = next((call for call in student.forbidden_calls if call.rule in check.forbidden), None)
    trial.verdict.violation = Violation(call.rule, call.where and source.frame(call.where)) if call else None
    return trial


def _timed(timing: Timing) -> Verdict:
    if timing.share == 1 or timing.estimate:
        return Verdict(Outcome.PASSED, timing=timing)
    return Verdict(Outcome.PARTIAL if timing.share else Outcome.TIMED_OUT, timing=timing)


def _failed(error: BaseException, student: Remote, source: Source) -> Trial:
    if isinstance(error, StudentError):
        verdict = Verdict(error.outcome, str(error), traceback=[source.frame(location) for location in error.stack])
        return Trial(verdict, str(error) if error.outcome is Outcome.CRASHED else None)
    if isinstance(error, KernelFault):
        return Trial(Verdict(Outcome.GRADER_FAULT, for_staff=printable(str(error))))
    if isinstance(error, Mismatch):
        verdict = Verdict(Outcome.WRONG, printable(str(error)), error.stage)
        if error.cause:
            return Trial(verdict, error.cause)
        if error.got is not None:
            verdict.pattern, verdict.picture = explain(error, _arrays(student.last_arguments)), _picture(error)
            return Trial(verdict, error.got, error.want) if error.got.nbytes <= _MAX_EVIDENCE_BYTES else Trial(verdict)
    elif isinstance(error, AssertionError | pytest.fail.Exception):
        verdict = Verdict(Outcome.WRONG, printable(_plain_assertion(str(error))))
    else:
        message = "The check could not use what your code gave it."
        if not isinstance(error, ReferenceFailed):
            message += f" {type(error).__name__}: {error}"
        verdict = Verdict(Outcome.WRONG, printable(message), "unusable", for_staff=_origin(error.__cause__ or error))
    return Trial(verdict, student.last_result if student.last_result_bytes <= _MAX_EVIDENCE_BYTES else None)


def _arrays(arguments: Any) -> list[Array]:
    values = map(without_tensors, leaves(arguments))
    return [value for value in values if isinstance(value, np.ndarray) and value.dtype.kind in "iuf"]


def _picture(mismatch: Mismatch) -> Picture | None:
    """Only where a picture says more than the first wrong number does."""
    wrong = mismatch.wrong
    if wrong is None or wrong.size < _SMALLEST_PICTURE or "c" in (mismatch.got.dtype.kind, mismatch.want.dtype.kind):
        return None
    shape = (1, wrong.size) if wrong.ndim == 1 else (wrong.size // wrong.shape[-1], wrong.shape[-1])
    if max(shape) > (_LONGEST_LINE if shape[0] == 1 else _LARGEST_GRID):
        return None

    def rows(array: Array) -> Any:
        values = array.astype(float).reshape(shape)
        return np.where(np.isfinite(values), values, None).tolist()  # type: ignore[call-overload]

    return Picture(rows(mismatch.got), rows(mismatch.want), wrong.reshape(shape).tolist())


def _plain_assertion(text: str) -> str:
    """The author's message if there is one, and otherwise the first line of pytest's account."""
    message, _, account = ("\n" + text).partition("\nassert ")
    return message.strip() or (f"This should be true, but is not: {account.splitlines()[0]}" if account else "")


def _origin(error: BaseException) -> str:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [f"{file}, line {line}" for file, line in frames if re.search("/(solutions|assignments)/", file)]
    return printable(f"{type(error).__name__}: {error}" + (f" ({own[-1]})" if own else ""))
