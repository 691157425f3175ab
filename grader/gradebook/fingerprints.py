"""Digests that tell whether a stored result still stands."""

import hashlib
import os
import platform
import sys
from collections.abc import Iterable
from pathlib import Path

import grader
from grader.course.assignment import Assignment
from grader.gradebook.records import Fingerprint
from grader.intake import Submission
from grader.intake.entries import walk_folder
from grader.intake.people import Envelope
from grader.sandbox.settings import Mode

_NOT_READ_IN_GRADING = {"README.md", "figures", "alternatives"}


def fingerprint(assignment: Assignment, mode: Mode | None) -> Fingerprint:
    files = [
        f"{folder.parent.name}/{entry.path}".encode(errors="replace") + b"\0" + _content(folder / entry.path)
        for folder in (assignment.public_dir, assignment.solution_dir)
        if folder.is_dir()
        for entry in walk_folder(str(folder))
        if entry.parts[0] not in _NOT_READ_IN_GRADING
    ]
    return Fingerprint(_digest(files), own_code_digest(), installed_packages(), mode.name if mode else "")


def own_code_digest() -> str:
    return _digest(path.read_bytes() for path in sorted(Path(grader.__file__).parent.rglob("*.py")))


def files_digest(submission: Submission, envelope: Envelope) -> str:
    """A held submission has no files, so what came and what the download says of it tell it from the next."""
    if submission.held:
        marks = submission.held, submission.handed_in, envelope.reply_to, str(envelope.submitted)
        return _digest([ascii(marks).encode()])
    return _digest(part for name, file in sorted(submission.files.items()) for part in (ascii(name).encode(), file))


def reading_digest(submission: Submission, files: str) -> str:
    return _digest([ascii((files, submission.notes, submission.missing, submission.doubts)).encode()])


def differences(old: Fingerprint, new: Fingerprint) -> list[str]:
    """What changed, in words."""
    packages = sorted(set(new.packages) - set(old.packages)) or sorted(set(old.packages) - set(new.packages))
    changes = {
        "the assignment changed": old.assignment != new.assignment,
        "the grader changed": old.grader != new.grader,
        f"packages changed ({', '.join(packages[:3])}{', ...' * (len(packages) > 3)})": bool(packages),
        "the sandbox changed": old.confinement != new.confinement,
    }
    return [words for words, changed in changes.items() if changed]


def _content(path: Path) -> bytes:
    """Through links, as a check reads it."""
    if path.is_dir():
        return _digest(file.read_bytes() for file in sorted(path.rglob("*")) if file.is_file()).encode()
    return hashlib.sha256(path.read_bytes()).digest() if path.is_file() else b""


def installed_packages() -> list[str]:
    """All that are installed, since a submission can import any. Their folders' names carry the versions."""
    names = (name for folder in sys.path if os.path.isdir(folder) for name in os.listdir(folder))
    installed = {name.removesuffix(".dist-info") for name in names if name.endswith(".dist-info")}
    return [f"python-{platform.python_version()}", *sorted(installed)]


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.hexdigest()[:32]
