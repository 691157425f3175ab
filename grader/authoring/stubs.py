"""Keeping the stubs that students get in step with the references."""

from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.files import read_text


def stale_stubs(assignment: Assignment) -> dict[Path, str]:
    """Each stub file that is missing or differs, with what it should hold."""
    wanted = {assignment.public_dir / module: stub for module, stub in assignment.stubs.items()}
    return {path: stub for path, stub in wanted.items() if not path.exists() or read_text(path) != stub}
