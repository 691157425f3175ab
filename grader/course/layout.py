"""Refusing a file in the wrong place, where it would be ignored or handed to students."""

import ast
import collections
import re
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.files import parse_python, read_text
from grader.errors import UserError
from grader.text import near_match

OUTPUT_STAMP = ".graded"  # Marks a folder that `grader grade` wrote.


def refuse_misplaced(assignment: Assignment) -> None:
    public, private = assignment.public_dir, assignment.solution_dir
    check_files = (assignment.public_checks, assignment.hidden_checks)
    for path in [*public.rglob("*"), *private.glob("*")]:
        is_public = public in path.parents
        if any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(public if is_public else private).parts
        ):
            continue
        is_mistakes = path.suffix.lower() in (".yaml", ".yml") and near_match(path.stem, ["mistakes"])
        if path in check_files:
            _refuse_repeated_names(path)
        elif path.name == "conftest.py":
            raise UserError(
                f"{path}: handouts have their own conftest.py. Import shared fixtures from a helper module."
            )
        elif (
            path.suffix == ".py"
            and re.search(r"^def test_\w*\(", read_text(path), re.M)
            and path.name not in assignment.stubs
        ):
            raise UserError(f"{path} holds checks, which belong in {check_files[0]} or {check_files[1]}.")
        elif is_mistakes and path != private / "mistakes.yaml":
            raise UserError(f"{path} should be {private / 'mistakes.yaml'}.")
        elif is_public and (path / OUTPUT_STAMP).exists():
            raise UserError(f"{path} holds grades, and students get all of {public}. Move it elsewhere.")
        elif is_public and path.parent != public and path.name in assignment.settings.modules:
            raise UserError(f"{path} looks like a solution, and students get all of {public}. Move it elsewhere.")


def _refuse_repeated_names(path: Path) -> None:
    tree = parse_python(read_text(path), path)
    for body in [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]:
        lines = collections.defaultdict(list)
        for node in body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name.lower().startswith("test"):
                lines[node.name].append(node.lineno)
        for name, (first, *later) in lines.items():
            if later:
                raise UserError(
                    f"{path}, line {later[0]}: `{name}` would replace the check on line {first}. Rename it."
                )
