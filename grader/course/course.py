"""A course folder: its settings, its assignments and its secret."""

import contextlib
import hmac
import os
import re
import secrets
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from grader.course.assignment import Assignment
from grader.course.deadlines import Deadlines, LatePolicy
from grader.course.files import read_yaml
from grader.course.layout import refuse_misplaced
from grader.errors import UserError
from grader.text import did_you_mean


class _Settings(Struct, forbid_unknown_fields=True):
    title: str
    timezone: str = ""
    due: dict[str, str] = {}
    late: LatePolicy = LatePolicy()


@dataclass(frozen=True)
class Course:
    root: Path
    title: str
    deadlines: Deadlines

    @classmethod
    def find(cls, folder: Path | None) -> "Course":
        """The course in `folder`, or else the nearest one upward from the working directory."""
        root = folder.resolve() if folder else cls.nearest()
        if root is None:
            raise UserError("There is no course.yaml in this folder or above it. Name the course with `--course DIR`.")
        if not (root / "course.yaml").is_file():
            raise UserError(f"{folder} is not a course: it has no course.yaml.")
        settings = read_yaml(root / "course.yaml", _Settings)
        try:
            deadlines = Deadlines.of(settings.timezone, settings.due, settings.late, _slugs(root))
        except ValueError as error:
            raise UserError(f"{root / 'course.yaml'}: {error}") from None
        return cls(root, settings.title, deadlines)

    @staticmethod
    def nearest() -> Path | None:
        return next((root for root in [Path.cwd(), *Path.cwd().parents] if (root / "course.yaml").is_file()), None)

    @property
    def slugs(self) -> list[str]:
        return _slugs(self.root)

    @property
    def questions_dir(self) -> Path:
        return self.root / "questions"

    @property
    def secret_path(self) -> Path:
        return self.root / ".grader" / "secret"

    @property
    def gradebook_path(self) -> Path:
        return self.root / ".grader" / "gradebook.sqlite"

    def assignment(self, slug: str) -> Assignment:
        if slug not in self.slugs:
            hint = did_you_mean(slug, self.slugs) or f" It has: {', '.join(self.slugs) or 'none yet'}."
            raise UserError(f"The course has no assignment `{slug}`.{hint}")
        assignment = Assignment.load(self.root, slug)
        refuse_misplaced(assignment)
        return assignment

    def refuse_inside(self, path: Path) -> None:
        """Students get everything under assignments/, and checks import from solutions/."""
        if any(path.resolve().is_relative_to(self.root / own) for own in ("assignments", "solutions", "questions")):
            raise UserError(f"{path} is among the course's own files. Put it elsewhere.")

    def staff_only(self, assignment: Assignment, *others: Path) -> list[Path]:
        """What student code must not reach. Any of these may be a link to somewhere else."""
        bank = [self.questions_dir] * self.questions_dir.exists()
        return [
            path.resolve() for path in (self.root, assignment.solution_dir, self.secret_path.parent, *bank, *others)
        ]

    def key_for(self, slug: str) -> bytes:
        """The key behind one assignment's inputs. The first call in a course creates its secret."""
        if not self.secret_path.exists():
            if self.gradebook_path.exists() and not self.secret_path.exists():  # Another first run makes both.
                raise UserError(f"{self.secret_path} is missing, and the gradebook beside it needs it. Copy it here.")
            self._create_secret()
        secret = self.secret_path.read_bytes().strip()
        if not re.fullmatch(b"[0-9a-f]{64}", secret):
            raise UserError(f"{self.secret_path} is damaged. Restore it from a backup.")
        return hmac.digest(secret, slug.encode(), "sha256")

    def refuse_secret_in(self, files: Mapping[str, bytes], action: str) -> None:
        """`files` are about to leave this machine, and are named by their paths in the course."""
        secret = self.secret_path.read_bytes().strip()
        for name, content in files.items():
            if secret in content:
                raise UserError(f"Refusing to {action}: {self.root / name} holds the course secret.")

    def private_folder(self) -> Path:
        folder = self.secret_path.parent
        folder.mkdir(mode=0o700, exist_ok=True)
        ignore = folder / ".gitignore"
        if not ignore.exists() or ignore.read_bytes() != b"*\n":  # Rewriting it on a full disk would leave it empty.
            ignore.write_text("*\n")
        return folder

    def _create_secret(self) -> None:
        folder = self.private_folder()
        # Linking a finished file means that two first runs agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, contextlib.suppress(FileExistsError):
            print(secrets.token_hex(32), file=draft, flush=True)
            os.link(draft.name, self.secret_path)


def _slugs(root: Path) -> list[str]:
    return sorted(path.parent.name for path in root.glob("assignments/*/assignment.yaml"))
