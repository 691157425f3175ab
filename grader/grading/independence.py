"""Whether each of an assignment's checks depends on nothing but the replies that it gets. A no costs only time."""

import pickle
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from types import FunctionType, ModuleType

from grader.course.assignment import Assignment
from grader.grading.suite import Case

_CLOCK = re.compile(rb"^\s*(import|from)\s.*\b(time|timeit|datetime)\b", re.MULTILINE)


class Independence:
    """Made before the checks have ever run, and asked afterwards."""

    def __init__(self, assignment: Assignment, cases: Collection[Case]) -> None:
        self._cases = cases
        self._folders = assignment.public_dir, assignment.solution_dir
        self._solutions = {*assignment.settings.modules, "drivers.py"}
        self._before = self._state()

    def holds(self) -> bool:
        paths = (path for folder in self._folders for path in folder.rglob("*.py") if self._is_of_checks(path))
        reads_a_clock = any(_CLOCK.search(path.read_bytes()) for path in paths)
        return (
            not (reads_a_clock or any(case.shares_a_fixture for case in self._cases)) and self._state() == self._before
        )

    def _is_of_checks(self, path: Path) -> bool:
        return path.name not in self._solutions and "alternatives" not in path.parts[-3:-1]

    def _state(self) -> dict[tuple[str, str], bytes]:
        """All that the check files and their helpers keep at their top level."""
        folders = tuple(f"{folder}/" for folder in self._folders)
        loaded = {*(case.item.module for case in self._cases), *sys.modules.values()}
        files = {vars(module).get("__file__") or "": module for module in loaded if type(module) is ModuleType}
        own = {
            file: module
            for file, module in files.items()
            if file.startswith(folders) and self._is_of_checks(Path(file))
        }
        return {(file, name): _frozen(value) for file, module in own.items() for name, value in _kept_by(module)}


def _kept_by(module: ModuleType) -> Iterator[tuple[str, object]]:
    for name, value in vars(module).items():
        if isinstance(value, type | FunctionType):
            if value.__module__ == module.__name__:
                yield from ((f"{name}.{key}", kept) for key, kept in vars(value).items() if not key.startswith("__"))
                yield name, getattr(value, "__defaults__", None)
        elif not (name.startswith("__") or isinstance(value, ModuleType)):
            yield name, value


def _frozen(value: object) -> bytes:
    try:
        return pickle.dumps(value)  # Only compared, and never loaded.
    except Exception:
        return ascii(value).encode()
