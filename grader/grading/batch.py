"""What a class's submissions share, paid for once, and the workers that then grade them on every core."""

import contextlib
import importlib
import pkgutil
import resource
import sys
import traceback
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from grader.course.assignment import Assignment, missing_package
from grader.errors import UserError
from grader.grading.independence import Independence
from grader.grading.judge import Judge, limit_checks_own_time
from grader.grading.pool import keep_to_one_core, run_sandboxed_tasks, worker_count
from grader.grading.reference import Reference
from grader.grading.suite import collect
from grader.grading.trial import Trial
from grader.sandbox.confine import memory_in_use
from grader.sandbox.heap import keep_freed_memory
from grader.sandbox.lane import Lanes
from grader.sandbox.launcher import ForkServer
from grader.sandbox.proof import prove_confinement
from grader.sandbox.protocol import LoadPlan
from grader.sandbox.settings import Mode
from grader.text import did_you_mean

Task = TypeVar("Task")
T = TypeVar("T")

_WORKER_SPARE_BYTES = 2 << 30


@dataclass
class Batch:
    server: ForkServer
    judge: Judge
    faulty: dict[str, str]  # The checks that the reference itself fails, with the reason.

    def run(
        self, tasks: Sequence[Task], jobs: int | None, do: Callable[[Task, Lanes], T]
    ) -> Generator[tuple[Task, T | None], None, None]:
        jobs = worker_count(jobs)

        def start_worker(slot: int) -> Callable[[Task], T]:
            self._limit_memory()
            keep_to_one_core(slot, jobs, len(tasks))
            lanes = Lanes(self.server)
            return lambda task: do(task, lanes)

        return run_sandboxed_tasks(self.server, tasks, jobs, start_worker)

    def _limit_memory(self) -> None:
        """A check that broadcasts a student's oddly shaped array should fail, not exhaust the machine."""
        limit = memory_in_use()[0] + _WORKER_SPARE_BYTES + 2 * (self.judge.assignment.settings.limits.memory_mb << 20)
        with contextlib.suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


@contextlib.contextmanager
def open_batch(assignment: Assignment, key: bytes, server: ForkServer, protected: list[Path]) -> Iterator[Batch]:
    """Collect the checks, prove the sandbox, and grade the reference. This takes over the process's imports."""
    warnings.simplefilter("ignore")  # Students' NaNs make NumPy warn inside checks.
    limit_checks_own_time()
    keep_freed_memory()
    reference = _load_reference(assignment)
    refuse_unknown_rules(assignment, [rule for rule in assignment.settings.all_forbidden if _root(rule) in sys.modules])
    with collect(assignment) as cases:
        judge = Judge(assignment, {case.check.id: case for case in cases}, reference, key, {})
        independence = Independence(assignment, cases)
        with contextlib.closing(Lanes(server)) as lanes:
            if server.mode is not Mode.NONE:
                prove_confinement(lanes.main, server.mode, assignment, protected)
            with judge.hosting(assignment.reference_files, lanes.main, LoadPlan(traced=True)) as sitting:
                baseline = sitting.grade(judge.cases, lanes)
        judge.precedents.apply = independence.holds()
        judge.uses = {id: frozenset(trial.used) for id, trial in baseline.items()}
        timings = {id: trial.verdict.timing for id, trial in baseline.items()}
        judge.kernel_seconds = {id: timing.reference_seconds for id, timing in timings.items() if timing}
        yield Batch(server, judge, {id: reason for id, trial in baseline.items() if (reason := shortfall(trial))})


def shortfall(trial: Trial) -> str:
    """For staff: why a solution that ought to be right did not earn a check's points."""
    verdict = trial.verdict
    if verdict.violation:
        return f"it calls {verdict.violation.rule}, which is forbidden"
    if verdict.timing and not trial.passed:
        return f"it takes {verdict.timing.ratio:.3g} times the reference's time, and `full` is {verdict.timing.full:g}"
    return "" if trial.passed else f"{verdict.outcome.value}: {verdict.for_staff or verdict.message}"


def refuse_unknown_rules(assignment: Assignment, rules: list[str]) -> None:
    """A misspelt rule would forbid nothing."""
    for rule in (rule for rule in rules if "." in rule):  # A whole package need not be imported to be found.
        try:
            pkgutil.resolve_name(rule)
        except AttributeError as error:
            hint = did_you_mean(error.name or "", dir(error.obj))
            raise UserError(
                f"{assignment.settings_path}: `forbid` names `{rule}`, which does not exist.{hint}"
            ) from None


def _root(rule: str) -> str:
    return rule.partition(".")[0]


def _load_reference(assignment: Assignment) -> Reference:
    for package in assignment.settings.packages:
        try:
            importlib.import_module(package)
        except ImportError as error:
            raise UserError(missing_package(assignment.slug, package, error)) from None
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
