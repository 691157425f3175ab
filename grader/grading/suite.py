"""An assignment's checks, collected by pytest once and then run for each submission."""

import collections
import contextlib
import inspect
import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pytest
from _pytest.config import _prepareconfig
from _pytest.tmpdir import tmppath_result_key

from grader.checks import plugin
from grader.checks.plugin import FIXTURES, Fixtures, check_id, function_id
from grader.course.assignment import Assignment
from grader.errors import UserError
from grader.grading.result import Check
from grader.text import did_you_mean

_OUR_MARKS = ("points", "part", "cpu_seconds")
_KNOWN_MARKS = (*_OUR_MARKS, "parametrize", "usefixtures", "filterwarnings")
_UNUSED_PLUGINS = """
    cacheprovider capture doctest faulthandler junitxml legacypath logging pastebin setuponly setupplan skipping
    stepwise subtests threadexception unraisableexception warnings
"""
_DEFAULT_PART = "Checks"


@dataclass(frozen=True)
class Case:
    check: Check
    item: pytest.Function
    direct: dict[str, Any] | None  # The parameters, if the check needs no fixtures but ours.

    @property
    def shares_a_fixture(self) -> bool:
        definitions = self.item._fixtureinfo.name2fixturedefs.values()
        return any(each.scope != "function" for found in definitions for each in found)

    def run(self, fixtures: Fixtures) -> None:
        item = self.item
        if self.direct is not None:  # pytest's hooks would cost more than most checks do.
            ours = {name: getattr(fixtures, name) for name in item._fixtureinfo.argnames if name not in self.direct}
            item.obj(**ours, **self.direct)
            return
        state = item.session._setupstate
        enclosing: Any = item.parent  # Fixtures of a wider scope stay set up until a check elsewhere needs pytest.
        state.teardown_exact(enclosing)
        item._initrequest()
        item.stash[FIXTURES] = fixtures
        item.stash[tmppath_result_key] = {}  # `tmp_path` looks here for reports, which are never made.
        try:
            state.setup(item)
            item.runtest()
        finally:
            del item.stash[FIXTURES]
            state.teardown_exact(enclosing)


class _Errors:
    def __init__(self) -> None:
        self.reports: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self.reports.append(f"{report.nodeid} could not be collected:\n{report.longreprtext}")


@contextlib.contextmanager
def collect(assignment: Assignment) -> Iterator[list[Case]]:
    """Public checks come first, because a child can remember hidden inputs and print them later."""
    files = [path for path in (assignment.public_checks, assignment.hidden_checks) if path.exists()]
    if not files:
        raise UserError(f"There are no checks. Write {assignment.public_checks} or {assignment.hidden_checks}.")
    root = assignment.public_dir.parents[1]
    options = ["--rootdir", str(root), "--confcutdir", str(root), "-c", os.devnull, "--import-mode=importlib"]
    options += [
        "--tb=short",
        "-o",
        "tmp_path_retention_policy=failed",
        "-qqq",
        "--no-header",
        *(f"-pno:{name}" for name in _UNUSED_PLUGINS.split()),
    ]
    # No setting of the machine may change a grade.
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS="")
    errors = _Errors()
    try:
        config = _prepareconfig([*options, *map(str, files)], [plugin, errors])
    except Exception as error:
        raise UserError(f"pytest could not start: {error}") from None
    try:
        config._do_configure()
        config.pluginmanager.unregister(name="terminalreporter")
        session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        try:
            items = session.perform_collect()
        except (SystemExit, pytest.exit.Exception):
            raise UserError(f"A check file of {assignment.slug} ends the program when it is imported.") from None
        if errors.reports:
            raise UserError("\n".join(errors.reports))
        yield _cases(assignment, items)
        session._setupstate.teardown_exact(None)
    finally:
        config._ensure_unconfigure()


def _cases(assignment: Assignment, items: Any) -> list[Case]:
    if not items:
        raise UserError(f"{assignment.slug} has no checks: no function's name starts with `test_`.")
    for item in items:
        _refuse_unfit(item)
    dropped = assignment.settings.dropped
    items = [item for item in items if str(_mark_value(item, "part", "")) not in dropped]
    if not items:
        raise UserError(f"{assignment.slug} has no checks left: every part is dropped.")

    def turn(item: pytest.Function) -> tuple[bool, bool]:
        # Students see a kernel's figures, which their code can steer, so kernels come before the other hidden checks.
        hidden = item.path != assignment.public_checks
        return hidden, _is_timed(item) != hidden

    ordered = sorted(items, key=turn)
    numbers: collections.Counter[str] = collections.Counter()
    cases = []
    for item in ordered:
        name = function_id(item)
        numbers[name] += hasattr(item, "callspec")
        cases.append(Case(_describe(assignment, item, numbers[name]), item, _direct(item)))
    return cases


def _is_timed(item: pytest.Function) -> bool:
    """An assignment may have a parameter or a fixture of its own that is called `kernel`, as one on SVMs would."""
    definitions = item._fixtureinfo.name2fixturedefs.get("kernel") if "kernel" in item.fixturenames else None
    return definitions[-1].func.__module__ == plugin.__name__ if definitions else False


def _where(item: pytest.Item) -> str:
    return f"{item.path}, {item.name}"


def _refuse_unfit(item: pytest.Item) -> None:
    if type(item) is not pytest.Function or inspect.iscoroutinefunction(item.obj):
        raise UserError(f"{_where(item)}: a check must be a plain pytest function, not async or unittest.")
    for mark in item.iter_markers():
        if mark.name in ("skip", "skipif", "xfail"):
            raise UserError(f"{_where(item)}: checks cannot skip or xfail, and parametrize needs at least one case.")
        if mark.name not in _KNOWN_MARKS:
            raise UserError(f"{_where(item)}: unknown mark `{mark.name}`.{did_you_mean(mark.name, _KNOWN_MARKS)}")
    known = item._fixtureinfo.name2fixturedefs
    for name in item.fixturenames:
        if name not in known and name != "request":
            raise UserError(f"{_where(item)}: there is no fixture `{name}`.{did_you_mean(name, Fixtures._fields)}")
    if "student" not in item.fixturenames and not _is_timed(item):
        raise UserError(f"{_where(item)}: this check does not use `student` or `kernel`, so everyone would pass it.")


def _describe(assignment: Assignment, item: pytest.Function, case: int) -> Check:
    parts = assignment.settings.parts
    key = str(_mark_value(item, "part", ""))
    if (parts or key) and key not in parts:
        problem = f"`{key}` is not a part" if key else "it needs a `part` mark"
        raise UserError(f"{_where(item)}: {problem}. assignment.yaml has: {', '.join(parts) or 'no parts'}.")
    hidden = item.path != assignment.public_checks
    summary = " ".join((inspect.getdoc(item.obj) or "").partition("\n\n")[0].split())
    return Check(
        id=check_id(item),
        title=summary or ("Hidden check" if hidden else item.originalname.removeprefix("test_").replace("_", " ")),
        part=parts[key].title if parts else _DEFAULT_PART,
        points=_amount(item, "points", 1),
        bonus=bool(parts) and parts[key].bonus,
        hidden=hidden,
        case=case,
        cpu_seconds=_amount(item, "cpu_seconds", assignment.settings.limits.cpu_seconds),
        forbidden=assignment.settings.forbidden_in(parts.get(key)),
        timed=_is_timed(item),
    )


def _mark_value(item: pytest.Item, name: str, default: Any) -> Any:
    mark = item.get_closest_marker(name)
    if mark and len(mark.args) != 1:
        raise UserError(f"{_where(item)}: the `{name}` mark takes one value.")
    return mark.args[0] if mark else default


def _amount(item: pytest.Item, name: str, default: float) -> float:
    value = _mark_value(item, name, default)
    if not isinstance(value, int | float) or not 0 <= value < math.inf or (name == "cpu_seconds" and not value):
        raise UserError(f"{_where(item)}: the `{name}` mark takes a positive number, not {value!r}.")
    return float(value)


def _direct(item: pytest.Function) -> dict[str, Any] | None:
    """The check's parameters, or None if it takes anything that only pytest can provide."""
    info = item._fixtureinfo
    if item.cls or set(item.fixturenames) - {"request"} != set(info.argnames):
        return None
    parameters = {}
    for name in info.argnames:
        function = info.name2fixturedefs[name][-1].func if name in info.name2fixturedefs else None
        if getattr(function, "__name__", "") == "get_direct_param_fixture_func":
            parameters[name] = item.callspec.params[name]
        elif getattr(function, "__module__", "") != plugin.__name__:
            return None
    return parameters
