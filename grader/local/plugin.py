"""The handout's pytest plugin: it supplies the fixtures, judges as grading does, and prints the summary."""

import os
from collections.abc import Generator
from pathlib import Path
from types import TracebackType
from typing import Any

import numpy as np
import pytest

import grader
from grader.checks import plugin as fixtures_plugin
from grader.checks.failures import Outcome
from grader.checks.plugin import FIXTURES, Fixtures, check_id
from grader.checks.seeds import seeds_for
from grader.errors import UserError
from grader.grading.diagnosis import diagnose
from grader.grading.prerequisites import blame_caches, blocked_checks, own_checks, reachable
from grader.grading.scoring import part_titles, score
from grader.grading.trial import Headroom, Trial, conclude
from grader.local import summary
from grader.local.estimate import Estimate
from grader.local.manifest import unpack_profiles
from grader.local.replay import Recording, ReplayedReference, ReplayedRng
from grader.local.workbench import InProcess, Workbench
from grader.reports.plain import failure_lines
from grader.reports.view import StudentView, student_view
from grader.sandbox.remote import Solution

NAME = "handout"
_RUNTIME = os.path.dirname(grader.__file__) + os.sep


def register(config: pytest.Config, folder: Path) -> None:
    try:
        config.pluginmanager.register(HandoutPlugin(Workbench(folder)), NAME)
    except UserError as error:
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(fixtures_plugin)


class HandoutPlugin:
    def __init__(self, bench: Workbench) -> None:
        # The result of the checks that ran. Not a property, which pytest 8.3 would read before any had.
        self.view: StudentView | None = None
        self.bench, self.manifest = bench, bench.manifest
        self.parts = part_titles(self.manifest.settings, self.manifest.checks)
        self._checks = {check.id: check for check in self.manifest.checks}
        self._uses = {id: frozenset(names) for id, names in self.manifest.uses.items()}
        self._trials: dict[str, Trial] = {}
        self._headroom = Headroom()
        self._student: InProcess | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        keys = self.manifest.settings.dropped
        dropped = [item for item in items if (mark := item.get_closest_marker("part")) and str(*mark.args) in keys]
        items[:] = [item for item in items if item not in dropped]
        for item in items:
            if isinstance(item, pytest.Function):  # So that `-k` takes the name of a student's function.
                item.extra_keyword_matches.update(self._uses.get(check_id(item), ()))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._student = None
        if not isinstance(item, pytest.Function) or {"student", "kernel"}.isdisjoint(item.fixturenames):
            return
        self.bench.load()  # Here, where pytest captures what script code prints.
        id, names = check_id(item), self.manifest.exports
        seeds = seeds_for(id, b"")
        self._student = student = InProcess(self.bench, seeds.ambient)
        # A student's own tests get the fixtures too, though nothing is recorded for them.
        recording = self.manifest.recordings.get(id)
        rng: Any = ReplayedRng(recording) if recording else np.random.default_rng(seeds.inputs)
        reference = ReplayedReference(recording or Recording([], []))
        kernel = Estimate(self.bench, student, reference, self.bench.paces.get(id, 1))
        solutions = Solution(student, names), Solution(reference, names)
        item.stash[FIXTURES] = Fixtures(*solutions, rng, self.bench.folder / "data", kernel)
        if id in self._checks:
            student.limit(self._headroom.limit(self._checks[id], self._uses[id]))

    def pytest_enter_pdb(self) -> None:
        self.bench.watchdog.disarm()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        ended = call.when == "call" or (call.when == "setup" and call.excinfo is not None)
        check = self._checks.get(check_id(item)) if isinstance(item, pytest.Function) else None
        if not (ended and self._student and check):
            report = yield
            if call.excinfo and report.failed and item.config.getoption("tbstyle") == "no":
                report.longrepr = item._repr_failure_py(call.excinfo, style="short")
            return report
        self.bench.watchdog.disarm()
        error = call.excinfo.value if call.excinfo else None
        self._trials[check.id] = trial = conclude(
            check, error, self._student, self.bench.source, item.stash[FIXTURES].kernel
        )
        self._headroom.record(trial, self._uses[check.id])
        if call.excinfo:
            _cut_trailing_runtime_frames(call.excinfo.tb)
        brief = item.config.getoption("tbstyle") == "no"
        # pytest's own account of a failure is slow to make, and mostly not shown.
        excinfo, call.excinfo = call.excinfo, None if brief else call.excinfo
        report = yield
        call.excinfo = excinfo
        (view,) = student_view(score("", "", [check], [trial.verdict], []), reveal=False).checks
        if view.outcome is not Outcome.PASSED:
            report.outcome = "failed"
            report.user_properties.append(("outcome", view.outcome.value))
            if brief or not report.longrepr or isinstance(report.longrepr, tuple):
                report.longrepr = "\n".join(failure_lines(view, summary.MORE_PRINTED))
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        outcome = dict(getattr(report, "user_properties", ())).get("outcome")
        if report.failed and outcome:
            blank = outcome == Outcome.NOT_ATTEMPTED
            return ("not attempted", "-", "NOT ATTEMPTED") if blank else ("failed", "F", outcome.upper())
        return None

    def pytest_sessionfinish(self) -> None:
        self.view = self._judged() if self._trials else None

    def _judged(self) -> StudentView:
        trials = self._trials
        untimed = {id: trial for id, trial in trials.items() if not self._checks[id].timed}
        blame_caches(untimed, self._uses, self.manifest.settings)
        for broken, ids in list(blocked_checks(untimed, self._uses, self.manifest.settings)):
            for id in ids:
                # A function that is blank, or that does the work itself, fails for its own reasons.
                called = [name for name in broken if name in reachable(self._uses[id], self.bench.calls)]
                trials[id].verdict.blocked_by = [name for name in called if not self._is_blocked(name)] or called
        diagnose(untimed, lambda _: unpack_profiles(self.manifest.profiles))
        checks = [check for check in self.manifest.checks if check.id in trials]
        verdicts = [trials[check.id].verdict for check in checks]
        problems = self.bench.load() + ([] if all(trial.passed for trial in trials.values()) else self.bench.edits())
        return student_view(score("you", self.bench.contents.slug, checks, verdicts, problems), reveal=False)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if view := self.view:
            not_run = len(self._checks) - len(self._trials)
            terminalreporter.section(f"{self.manifest.settings.title} (handout {self.bench.contents.version})")
            for text, style in summary.lines(view, self.parts, self._uses, not_run):
                terminalreporter.write_line(text, **style)
        elif terminalreporter.stats.get("deselected") and not terminalreporter.stats.get("passed"):
            terminalreporter.write_line(
                f"No check matches. `-k` takes, among others: {', '.join(self.manifest.exports)}"
            )
        # The handout turns pytest's tracebacks off, which must not hide a failure that the summary does not cover.
        if terminalreporter.config.getoption("tbstyle") == "no":
            for report in terminalreporter.getreports("error") + terminalreporter.getreports("failed"):
                if "outcome" not in dict(getattr(report, "user_properties", ())):
                    terminalreporter.section(report.nodeid, "_", red=True)
                    terminalreporter.write_line(report.longreprtext)

    def _is_blocked(self, function: str) -> bool:
        own = own_checks(function, self._uses, self.manifest.settings)
        return any(self._trials[id].verdict.blocked_by for id in own if id in self._trials)


def _cut_trailing_runtime_frames(traceback: TracebackType) -> None:
    """So that --pdb opens in the student's code or in the check, and not inside `assert_close`."""
    last: TracebackType = traceback
    entry: TracebackType | None = traceback
    while entry:
        if not entry.tb_frame.f_code.co_filename.startswith(_RUNTIME):
            last = entry
        entry = entry.tb_next
    last.tb_next = None
