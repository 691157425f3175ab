"""The assignments' reference solutions, side by side in one process although their modules share names."""

import contextlib
import importlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.course.assignment import missing_package
from grader.course.course import Course
from grader.errors import UserError
from grader.text import did_you_mean


@contextlib.contextmanager
def importing_from(*folders: Path) -> Iterator[None]:
    """Their modules are forgotten afterwards, and leave no bytecode in the course."""
    names = {path.stem for folder in folders for path in folder.glob("*.py")}
    hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    path, bytecode = sys.path.copy(), sys.dont_write_bytecode
    sys.path[:0], sys.dont_write_bytecode = map(str, folders), True
    try:
        yield
    finally:
        sys.path[:], sys.dont_write_bytecode = path, bytecode
        for name in names:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)


class References:
    """A generator's `reference`: the functions and classes of its topic's assignment, and `of(slug)` for another's."""

    def __init__(self, course: Course, slug: str, loaded: dict[str, dict[str, Any]]) -> None:
        self._course, self._slug, self._loaded = course, slug, loaded

    def of(self, slug: str) -> "References":
        return References(self._course, slug, self._loaded)

    def __getattr__(self, name: str) -> Any:
        if self._slug not in self._loaded:
            self._loaded[self._slug] = self._load()
        members = self._loaded[self._slug]
        if name not in members:
            raise AttributeError(f"The reference of {self._slug} has no `{name}`.{did_you_mean(name, members)}")
        return members[name]

    def _load(self) -> dict[str, Any]:
        assignment = self._course.assignment(self._slug)
        try:
            for package in assignment.settings.packages:
                importlib.import_module(package)
        except ImportError as error:
            raise UserError(missing_package(assignment.slug, package, error)) from None
        with importing_from(assignment.solution_dir, assignment.public_dir):
            return {
                name: getattr(importlib.import_module(file.removesuffix(".py")), name)
                for name, file in assignment.exports.items()
            }
