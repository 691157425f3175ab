"""What a worker is given: one assignment, its key, and what the coordinator found when it graded the reference."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.course.course import Course
from grader.errors import UserError
from grader.grading.batch import Batch
from grader.grading.result import Check
from grader.sandbox.settings import Mode
from grader.text import some_of


@dataclass(frozen=True, repr=False)
class Parcel:
    slug: str
    files: dict[str, bytes]  # By their paths in the course.
    key: bytes
    mode: Mode
    checks: list[Check]
    faulty: dict[str, str]

    @classmethod
    def of(cls, course: Course, batch: Batch) -> "Parcel":
        assignment = batch.judge.assignment
        paths = [*_files(assignment.public_dir), *_files(assignment.solution_dir, "alternatives")]
        files = {str(path.relative_to(course.root)): path.read_bytes() for path in paths}
        key = course.key_for(assignment.slug)
        course.refuse_secret_in(files, "send the assignment to workers")
        return cls(assignment.slug, files, key, batch.server.mode, batch.judge.checks, batch.faulty)

    def unpack(self, root: Path) -> Course:
        for name, content in {**self.files, "course.yaml": b"title: Copy\n"}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        course = Course.find(root)
        course.private_folder()
        return course

    def refuse_unlike(self, batch: Batch) -> None:
        if batch.judge.checks != self.checks:
            raise UserError("It collects other checks than the coordinator does.")
        if failed := [id for id in batch.faulty if id not in self.faulty]:
            raise UserError(f"There the reference fails {failed[0]}, {batch.faulty[failed[0]]}")
        if passed := [id for id in self.faulty if id not in batch.faulty]:
            raise UserError(f"There the reference passes {some_of(passed)}, which it fails on the coordinator.")


def _files(folder: Path, unneeded: str = "") -> Iterator[Path]:
    """Through links, as a check reads them."""
    for parent, subfolders, names in os.walk(folder, followlinks=True):
        left_out = ("__pycache__", ".git", unneeded if parent == str(folder) else "")
        subfolders[:] = [name for name in subfolders if name not in left_out]
        yield from (path for name in names if (path := Path(parent, name)).is_file())
