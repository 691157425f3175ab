"""Building a handout: a folder that stands alone, and holds nothing that is for staff only."""

import dataclasses
import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import importlib_metadata
import msgspec

import grader
from grader.authoring.handout_page import render_handout
from grader.authoring.leaks import refuse_leaks
from grader.authoring.recording import Exchanges, record
from grader.checks.failures import Outcome
from grader.course.assignment import Assignment, encoded
from grader.course.course import Course
from grader.course.files import read_text
from grader.errors import UserError
from grader.grading.catalogue import Catalogue
from grader.grading.judge import Judge
from grader.grading.speed import SHORTEST_SECONDS
from grader.intake.entries import walk_folder
from grader.local.contents import CONTENTS, Contents
from grader.local.estimate import calibration_seconds
from grader.local.manifest import MANIFEST, PACES, Manifest, pack_profiles
from grader.sandbox.lane import Lane

_PACKAGE = Path(grader.__file__).parent
_TEMPLATES = _PACKAGE / "templates" / "handout"
# The part of this package that students run. It needs no fork, signal timer or resource limit.
_RUNTIME = """
    __init__.py errors.py text.py checks/*.py local/*.py templates/base.html templates/feedback.html
    templates/account.html templates/feedback-part.html
    course/__init__.py course/mentions.py course/settings.py
    grading/__init__.py grading/diagnosis.py grading/hot_lines.py grading/kernel.py grading/prerequisites.py
    grading/result.py grading/scoring.py grading/source.py grading/speed.py grading/trial.py
    reports/__init__.py reports/curve.py reports/leaderboard.py reports/pages.py reports/picture.py reports/sections.py
    reports/plain.py reports/speed*.py reports/view.py
    sandbox/__init__.py sandbox/failure.py sandbox/guard.py sandbox/host.py sandbox/loader.py sandbox/printed.py
    sandbox/protocol.py sandbox/remote.py sandbox/sampler.py sandbox/settings.py sandbox/stand_in.py sandbox/wire.py
"""
_RUNTIME_REQUIREMENTS = ["jinja2>=3.1", "msgspec>=0.19", "pytest>=8.3,<10"]


class Handout(NamedTuple):
    version: str
    files: dict[str, bytes]
    cases: Exchanges  # The calls of the public checks with their right answers: all that a lookup table could hold.


def build_handout(course: Course, judge: Judge, lane: Lane) -> Handout:
    assignment = judge.assignment
    judge = dataclasses.replace(judge, key=b"")  # So that its inputs say nothing of those used in grading.
    checks = [check for check in judge.checks if not check.hidden]
    ids = [check.id for check in checks]
    recordings, cases = record(judge, lane, ids)
    # A hint that only a hidden check can earn would give that check away.
    profiles = [
        profile
        for profile in Catalogue(judge, ids).profiles(set(judge.untimed(ids)), lane)
        if any(symptom.outcome is not Outcome.PASSED for symptom in profile.symptoms.values())
    ]
    manifest = Manifest(
        course=course.title,
        settings=assignment.settings,
        exports=assignment.exports,
        checks=checks,
        uses={id: sorted(judge.uses[id]) for id in ids},
        recordings=recordings,
        profiles=pack_profiles(profiles),
    )
    files = dict(_public_files(assignment)) | encoded(assignment.stubs)
    files[MANIFEST] = msgspec.msgpack.encode(manifest)
    refuse_leaks(course, assignment, files, "the handout's ")

    generated = dict(_runtime_files()) | {"requirements.txt": _requirements(assignment)}
    for name in files:
        if name in (*generated, "README.html") or (name.startswith("grader/") and name != MANIFEST):
            raise UserError(f"{assignment.public_dir / name} has a name that the handout needs for itself. Rename it.")
    files |= generated
    version = hashlib.sha256(msgspec.msgpack.encode(sorted(files.items()))).hexdigest()[:8]
    documents = [
        read_text(path) for path in (assignment.public_dir / "README.md", _TEMPLATES / "GUIDE.md") if path.exists()
    ]
    files["README.html"] = render_handout(course.title, assignment.settings.title, version, documents).encode()
    files[PACES] = _paces(judge, ids)  # Measured, so it must not be part of the version.
    files[CONTENTS] = Contents.of(assignment.slug, version, assignment.settings.modules, files).encode()
    return Handout(version, files, cases)


def additions(folder: Path) -> dict[str, bytes]:
    """The files in a folder that no earlier release put there as they are. Compiled copies of them are deleted."""
    if not folder.is_dir():
        return {}
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)
    earlier = Contents.read(folder)
    files = {entry.path: entry.read() for entry in walk_folder(str(folder)) if entry.open and entry.path != CONTENTS}
    return {name: content for name, content in files.items() if not (earlier and earlier.holds(name, content))}


def _paces(judge: Judge, ids: list[str]) -> bytes:
    unit = calibration_seconds()
    seconds = {id: max(judge.kernel_seconds[id], SHORTEST_SECONDS) for id in ids if id in judge.kernel_seconds}
    return msgspec.json.encode({id: float(f"{taken / unit:.2g}") for id, taken in seconds.items()})


def _public_files(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    for entry in walk_folder(str(assignment.public_dir)):
        if entry.open is None:
            raise UserError(f"{assignment.public_dir / entry.path} is a link. Put a copy of the file there instead.")
        if entry.path != "assignment.yaml":
            yield entry.path, entry.read()


def _runtime_files() -> Iterator[tuple[str, bytes]]:
    for pattern in _RUNTIME.split():
        for path in sorted(_PACKAGE.glob(pattern)):
            yield f"grader/{path.relative_to(_PACKAGE).as_posix()}", path.read_bytes()
    yield "grader/__main__.py", b"from grader.local.commands import main\n\nmain()\n"
    yield "conftest.py", (_TEMPLATES / "conftest.txt").read_bytes()
    for name in ("GUIDE.md", "pytest.ini"):
        yield name, (_TEMPLATES / name).read_bytes()


def _requirements(assignment: Assignment) -> bytes:
    """Nothing newer than the grader has, so that no student relies on what it lacks."""
    roots = dict.fromkeys(package.partition(".")[0] for package in ["numpy", *assignment.settings.packages])
    owners = importlib_metadata.packages_distributions()
    names = dict.fromkeys(name for root in roots for name in owners.get(root, []))
    floors = {"numpy": ">=1.26,"}
    lines = [f"{name}{floors.get(name, '')}<={importlib_metadata.version(name).partition('+')[0]}" for name in names]
    return "".join(f"{line}\n" for line in [*lines, *_RUNTIME_REQUIREMENTS]).encode()
