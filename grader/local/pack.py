"""Packing a submission, once it is known to load and to need nothing that the grader lacks."""

import ast
import sys
from collections.abc import Iterator
from typing import NamedTuple

from grader.course.mentions import mentions
from grader.errors import UserError
from grader.grading.prerequisites import reachable
from grader.local.summary import problem_lines
from grader.local.workbench import Workbench


class _Import(NamedTuple):
    module: str
    member: str
    bound: str
    line: int


def submission_files(bench: Workbench) -> dict[str, bytes]:
    """The modules and the helper modules that they import."""
    if fatal := [problem for problem in bench.problems if problem.kind in ("syntax", "file")]:
        raise UserError("\n".join(["Not packed, because your files do not load:", *problem_lines(fatal[0])]))
    settings = bench.manifest.settings
    available = {"numpy", *sys.stdlib_module_names, *(package.partition(".")[0] for package in settings.packages)}
    files: dict[str, bytes] = {}
    sources: dict[str, str] = {}
    foreign: list[tuple[str, _Import]] = []
    pending = list(settings.modules)
    while pending:
        if (name := pending.pop()) in files:
            continue
        files[name] = bench.read(name) or b""
        sources[name] = files[name].decode("utf-8-sig", "replace")
        try:
            tree = ast.parse(sources[name])
        except SyntaxError as error:
            raise UserError(f"Not packed: {name} has a syntax error on line {error.lineno}.") from None
        for found in _imports(tree, name):
            own = [
                path for path in _candidates(found) if bench.read(path) is not None and not path.startswith("grader/")
            ]
            pending += own
            if not own and found.module.partition(".")[0] not in available and found.line:
                foreign.append((name, found))

    needed = reachable(bench.manifest.exports, mentions(sources))
    for name, found in foreign:
        if found.bound in needed or found.bound == "*":
            others = ", ".join(sorted(available - set(sys.stdlib_module_names)))
            raise UserError(
                f"Not packed: your functions use `{found.module}` ({name}, line {found.line}), "
                f"which the grader may not have. It has Python's standard library and {others}."
            )
    return files


def _imports(tree: ast.Module, file: str) -> Iterator[_Import]:
    """An import inside `try` has a fallback, and gets line 0 so that nothing is held against it."""
    guarded = {child for node in ast.walk(tree) if isinstance(node, ast.Try) for child in node.body}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            line = 0 if node in guarded else node.lineno
            for alias in node.names:
                if isinstance(node, ast.Import):
                    yield _Import(alias.name, "", alias.asname or alias.name.partition(".")[0], line)
                else:
                    package = file.split("/")[: -node.level] if node.level else []
                    module = ".".join([*package, *filter(None, [node.module])])
                    yield _Import(module, alias.name, alias.asname or alias.name, line)


def _candidates(found: _Import) -> Iterator[str]:
    parts = [part for part in (*found.module.split("."), found.member) if part.isidentifier()]
    for depth in range(1, len(parts) + 1):
        yield from ("/".join(parts[:depth]) + ending for ending in (".py", "/__init__.py"))
