"""What several commands do alike."""

from __future__ import annotations

import contextlib
import getpass
import os
import subprocess
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from grader.errors import UserError
from grader.text import one_line

if TYPE_CHECKING:
    from grader.course.assignment import Assignment
    from grader.course.course import Course
    from grader.grading.batch import Batch
    from grader.sandbox.settings import Mode

T = TypeVar("T")

jobs_option = click.option("--jobs", type=click.IntRange(1, 512), metavar="N", help="Workers. Default: one per core.")
no_sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Do not confine the code. Only for code that you trust."
)
author_option = click.option(
    "--author", default=lambda: _login(), envvar="GRADER_AUTHOR", metavar="NAME", help="Default: your login name."
)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def reveal_options(command: Callable[..., None]) -> Callable[..., None]:
    some = click.option("--reveal-to", multiple=True, metavar="STUDENT", help="The same for one student, at any time.")
    words = "Show students the detail of hidden checks. For after the last deadline."
    return click.option("--reveal", is_flag=True, help=words)(some(command))


def say(*lines: str) -> None:
    for line in lines:
        click.echo(one_line(line, 10_000))


def default_output(course: Course, slug: str) -> Path:
    return private_folder(course.root / "graded") / slug


def private_folder(folder: Path) -> Path:
    """A new one is closed to other users, and to git."""
    if not folder.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            (folder / ".gitignore").write_text("*\n")
        except BaseException:  # Or the next run would take the folder for the user's own, and leave it open to git.
            (folder / ".gitignore").unlink(missing_ok=True)
            folder.rmdir()
            raise
    return folder


def say_kept(folder: Path | None) -> None:
    if folder:
        say(f"The files that were there had been edited, or held more than this run does. They are now in {folder}.")


def new_file(course: Course, path: Path, suffix: str = "") -> Path:
    """One that is there already may hold someone's work."""
    course.refuse_inside(path)
    if suffix and path.suffix.lower() != suffix:
        raise UserError(f"{path} should end in {suffix}.")
    if path.exists():
        raise UserError(f"{path} exists already. Choose another name, or remove it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@contextlib.contextmanager
def start_batch(course: Course, assignment: Assignment, key: bytes, mode: Mode, *private: Path) -> Iterator[Batch]:
    from grader.sandbox.launcher import ForkServer
    from grader.sandbox.settings import ONE_THREAD

    protected = course.staff_only(assignment, *private)
    with contextlib.closing(ForkServer(assignment, mode, protected)) as server:
        os.environ.update(ONE_THREAD)  # Before NumPy loads, which it now does alongside the fork server.
        from grader.grading.batch import open_batch

        with open_batch(assignment, key, server, protected) as batch:
            yield batch


def refuse_faulty(batch: Batch) -> None:
    if batch.faulty:
        check_id, reason = next(iter(batch.faulty.items()))
        raise UserError(f"The reference fails {check_id}, {reason}")


def with_progress(items: Generator[T, None, None], length: int, label: str, stack: contextlib.ExitStack) -> Iterable[T]:
    """`stack` stops the workers behind `items` if the loop is left early."""
    stack.enter_context(contextlib.closing(items))
    hidden = not sys.stderr.isatty()
    with click.progressbar(items, length=length, label=label, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        yield from bar


def run_apart(course: Course, *arguments: str | Path) -> int:
    """Run a command in its own process, since a batch imports its assignment's modules. Returns the exit status."""
    return subprocess.call([sys.executable, "-m", "grader", "--course", course.root, *arguments])


def _login() -> str:
    with contextlib.suppress(KeyError, OSError):  # A container may run as a user with no name.
        return getpass.getuser()
    return ""
