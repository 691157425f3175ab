"""The proof that each batch begins with: from inside a child, nothing protected is within reach."""

import itertools
import os
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from grader.checks.failures import StudentError
from grader.course.assignment import Assignment
from grader.errors import GraderFault, UserError
from grader.sandbox import probe
from grader.sandbox.conversation import Conversation
from grader.sandbox.guest import Guest
from grader.sandbox.lane import Lane
from grader.sandbox.remote import Handle
from grader.sandbox.settings import Mode

_SAMPLE_FILES = 20
_WAY_OUT = "For code that you trust, --no-sandbox turns confinement off."


def prove_confinement(lane: Lane, mode: Mode, assignment: Assignment, protected: list[Path]) -> None:
    """Raise UserError unless a child is confined, and can still read the libraries that honest code imports."""
    module = assignment.settings.modules[0]
    guest = Guest(lane, {module: Path(probe.__file__).read_bytes()}, assignment.settings.limits)
    try:
        guest.load()
        conversation = Conversation(guest, seed=0, cpu_seconds=30)
        _interrogate(Handle(conversation, ["module", module.removesuffix(".py")], "probe"), mode, protected)
    except StudentError:
        raise UserError(f"The sandbox ({mode.value}) does not work here: {lane.last_words()}\n{_WAY_OUT}") from None
    except GraderFault as fault:
        raise UserError(f"The sandbox ({mode.value}) did not start. {fault}\n{_WAY_OUT}") from None
    finally:
        guest.stop()


def _interrogate(child: Handle, mode: Mode, protected: list[Path]) -> None:
    exposed = []
    for path in protected:
        reached = child.readable([str(path), *itertools.islice(_files(path), _SAMPLE_FILES)])
        # With Unix permissions alone, a folder that can be entered gives up any file whose name is guessed.
        if reached or (mode is Mode.USER and child.enterable([str(path)])):
            exposed.append(path)
    if exposed:
        outermost = [str(path) for path in exposed if not set(path.parents).intersection(exposed)]
        remedy = (
            f"Without Landlock, file permissions must protect them. Run: chmod o-rwx {shlex.join(outermost)}"
            if mode is Mode.USER
            else "Move them away from Python's and the system's libraries."
        )
        raise UserError(f"Refusing to grade: student code could read {', '.join(outermost)}.\n{remedy}\n{_WAY_OUT}")

    folders = [*(path for path in protected if path.is_dir()), Path(tempfile.gettempdir())]
    created = child.creatable([str(folder / f".grader-probe-{os.getpid()}") for folder in folders])
    for path in created:
        os.unlink(path)
    abilities = [*(f"write to {os.path.dirname(path)}" for path in created), *child.abilities(os.getpid())]
    if abilities:
        raise UserError(
            f"Refusing to grade: student code could {', '.join(abilities)}.\n"
            f"This system does not enforce the sandbox, so grade on another Linux machine. {_WAY_OUT}"
        )

    libraries = [os.__file__, np.__file__]
    hidden = sorted(set(libraries).difference(child.readable(libraries)))
    if hidden:
        raise UserError(
            f"Refusing to grade: student code could not read {hidden[0]}, so its imports would fail.\n"
            "Install Python and the grader outside the course, where every user can read them, such as under /opt."
        )


def _files(path: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(path):
        # A course may hold its own virtual environment, which children are meant to read.
        if "pyvenv.cfg" in names or "conda-meta" in subfolders:
            subfolders.clear()
        else:
            files = (os.path.join(folder, name) for name in names)
            yield from (file for file in files if os.path.isfile(file) and not os.path.islink(file))
