"""A class's submissions, graded on every core after the costs that they share have been paid once."""

import contextlib
import importlib
import os
import resource
import sys
import traceback
import warnings
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TypeVar

from grader.checks.failures import Outcome
from grader.course import Assignment
from grader.errors import GraderFault, UserError
from grader.grading.judge import Judge
from grader.grading.pool import run_tasks
from grader.grading.reference import Reference
from grader.grading.result import Result, Status
from grader.grading.scoring import unmarked
from grader.grading.suite import collect
from grader.intake import Download, Submission
from grader.sandbox.confine import address_space
from grader.sandbox.lane import Lane
from grader.sandbox.launcher import ForkServer
from grader.sandbox.proof import prove_confinement
from grader.sandbox.settings import Mode

T = TypeVar("T")

_WORKER_SPARE_BYTES = 2 << 30


class Batch:
    def __init__(self, assignment: Assignment, server: ForkServer, judge: Judge) -> None:
        self.judge = judge
        self._assignment, self._server = assignment, server

    def grade(self, download: Download, jobs: int, publish: Callable[[Result], T]) -> Generator[T, None, None]:
        """`publish` runs in the workers, so that pages are rendered on every core and no result piles up here."""
        cores = sorted(os.sched_getaffinity(0))

        def fault(student: str, reason: str) -> Result:
            return unmarked(student, self._assignment.slug, self.judge.checks, Outcome.GRADER_FAULT, reason)

        @contextlib.contextmanager
        def worker(slot: int) -> Iterator[Callable[[str], T]]:
            self._limit_memory()
            if jobs == len(cores) <= len(download.students):
                # A worker and its child take turns, and waking another core for each turn costs more than most calls.
                os.sched_setaffinity(0, [cores[slot]])
            lane: Lane | None = None

            def grade_one(student: str) -> T:
                nonlocal lane
                try:
                    lane = lane or Lane(self._server)
                    result = self.judge.grade(download.submission(student), lane)
                except GraderFault as error:
                    result = fault(student, str(error))
                if lane and result.status is Status.GRADER_FAULT:  # The next student gets a new one.
                    lane.close()
                    lane = None
                return publish(result)

            yield grade_one

        with contextlib.closing(run_tasks(download.students, jobs, worker)) as finished:
            for student, published in finished:
                yield publish(fault(student, "A worker process died.")) if published is None else published

    def _limit_memory(self) -> None:
        """A check that broadcasts a student's oddly shaped array should fail, not exhaust the machine."""
        limit = address_space() + _WORKER_SPARE_BYTES + 2 * (self._assignment.settings.limits.memory_mb << 20)
        with contextlib.suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


@contextlib.contextmanager
def open_batch(assignment: Assignment, key: bytes, server: ForkServer, protected: list[Path]) -> Iterator[Batch]:
    """Collect the checks, prove the sandbox, and grade the reference. This takes over the process's imports."""
    warnings.simplefilter("ignore")  # Students' NaNs make NumPy warn inside checks.
    reference = _load_reference(assignment)
    with collect(assignment) as cases:
        judge = Judge(assignment, cases, reference, key)
        with contextlib.closing(Lane(server)) as lane:
            if server.mode is not Mode.NONE:
                prove_confinement(lane, server.mode, assignment, protected)
            judge.faulty = _failures(judge.grade(_reference_submission(assignment), lane))
        yield Batch(assignment, server, judge)


def _load_reference(assignment: Assignment) -> Reference:
    for package in assignment.settings.packages:
        try:
            importlib.import_module(package)
        except ImportError as error:
            extra = " Install ml-grader with its `torch` extra." if package == "torch" else ""
            raise UserError(f"{assignment.slug} needs the package `{package}`: {error}.{extra}") from None
    sys.dont_write_bytecode = True
    # The reference hides the stub of its name, and checks can import helper modules from either folder.
    sys.path[:0] = [str(assignment.solution_dir), str(assignment.public_dir)]
    for module in assignment.settings.modules:
        sys.modules.pop(module.removesuffix(".py"), None)
    try:
        return Reference(assignment)
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{frame.filename}, line {frame.lineno}"
        raise UserError(f"The reference or drivers.py could not be imported ({where}): {error!r}") from None


def _reference_submission(assignment: Assignment) -> Submission:
    helpers = (path for path in assignment.solution_dir.glob("*.py") if not path.name.startswith(("test_", "conftest")))
    files = {path.name: path.read_bytes() for path in helpers}
    return Submission("reference", files | {name: text.encode() for name, text in assignment.reference_sources.items()})


def _failures(baseline: Result) -> dict[str, str]:
    if baseline.status is Status.GRADER_FAULT:
        raise GraderFault(baseline.attention[0])
    return {
        result.check.id: f"{result.verdict.outcome.value}: {result.verdict.for_staff or result.verdict.message}"
        for result in baseline.checks
        if result.verdict.outcome is not Outcome.PASSED
    }
