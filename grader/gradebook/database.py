"""Opening the SQLite file: its format, its secret, and one run at a time."""

import contextlib
import fcntl
import hashlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from grader.course.course import Course
from grader.errors import UserError
from grader.workspace import remove_abandoned

_WAIT_SECONDS = 60
# Outside the queue, rows are only ever added: the one with the highest id is current, and the others are its history.
_FORMAT_1 = """
    CREATE TABLE secret (proof TEXT NOT NULL);
    CREATE TABLE editions (id INTEGER PRIMARY KEY, slug TEXT NOT NULL, body BLOB NOT NULL);
    CREATE TABLE rosters (id INTEGER PRIMARY KEY, slug TEXT NOT NULL, body BLOB NOT NULL);
    CREATE TABLE arrivals (id INTEGER PRIMARY KEY, slug TEXT NOT NULL, student TEXT NOT NULL, body BLOB NOT NULL);
    CREATE INDEX arrivals_by_student ON arrivals (slug, student);
    CREATE TABLE gradings (id INTEGER PRIMARY KEY, slug TEXT NOT NULL, student TEXT NOT NULL, body BLOB NOT NULL);
    CREATE INDEX gradings_by_student ON gradings (slug, student);
    CREATE TABLE results (grading INTEGER PRIMARY KEY, compressed BLOB NOT NULL);
    CREATE TABLE sources (digest TEXT PRIMARY KEY, compressed BLOB NOT NULL);
    CREATE TABLE entries (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE queue (slug TEXT NOT NULL, student TEXT NOT NULL, PRIMARY KEY (slug, student));
    CREATE TABLE runs (id INTEGER PRIMARY KEY, slug TEXT NOT NULL, last_grading INTEGER NOT NULL)
"""
_FORMAT_2 = """
    CREATE TABLE papers (
        id INTEGER PRIMARY KEY, slug TEXT NOT NULL, code TEXT NOT NULL, body BLOB NOT NULL, compressed BLOB NOT NULL
    )
"""
_STEPS = (_FORMAT_1, _FORMAT_2)  # Each leads from the format before it.
FORMAT = len(_STEPS)


@contextlib.contextmanager
def connect(course: Course, *, trial: bool = False) -> Iterator[sqlite3.Connection]:
    """With `trial`, to a copy that vanishes with the process."""
    path, proof = course.gradebook_path, secret_proof(course)
    try:
        with contextlib.closing(_open("" if trial else _created(path))) as connection:
            if trial and path.exists():
                copy(path, connection)
            _prepare(connection, path, proof)
            yield connection
    except sqlite3.OperationalError as error:
        question = " Is the disk full?" * ("disk" in str(error))
        raise UserError(f"The gradebook {path} cannot be used: {error}.{question} It has lost nothing.") from None
    except sqlite3.DatabaseError as error:
        raise UserError(f"The gradebook {path} is damaged: {error}. See `grader restore --help`.") from None


def secret_proof(course: Course) -> str:
    return hashlib.sha256(course.key_for("/gradebook")).hexdigest()  # No assignment can have that name.


def copy(path: Path, into: sqlite3.Connection) -> None:
    with contextlib.closing(_open(path)) as original:
        original.backup(into)


@contextlib.contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """No one else writes meanwhile, so what is read inside still holds at the end."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextlib.contextmanager
def only_run(course: Course, slug: str) -> Iterator[None]:
    with (course.private_folder() / f"{slug}.lock").open("w") as lock:
        try:
            # Unlike flock, this is not inherited, so it cannot outlive a killed run in one of its workers.
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise UserError(f"Another run is grading {slug}. Wait for it to end.") from None
        remove_abandoned()  # Here too, since the run after a killed one may find nothing left to grade.
        yield


def _created(path: Path) -> Path:
    if not path.exists():
        path.touch(mode=0o600)
    return path


def _open(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)


def _prepare(connection: sqlite3.Connection, path: Path, proof: str) -> None:
    def version() -> int:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])

    if version() < FORMAT:
        with transaction(connection):
            if (found := version()) < FORMAT:  # Another first run may have come between.
                for statement in ";".join(_STEPS[found:]).split(";"):
                    connection.execute(statement)
                if not found:
                    connection.execute("INSERT INTO secret VALUES (?)", [proof])
                connection.execute(f"PRAGMA user_version = {FORMAT}")
    if version() > FORMAT:
        raise UserError(f"{path} has format {version()}, and this ml-grader reads up to {FORMAT}. Upgrade it.")
    if connection.execute("SELECT proof FROM secret").fetchone() != (proof,):
        raise UserError(
            f"The gradebook {path} was made with another secret than the one beside it, so grading would use other "
            "inputs. Copy that secret here, or see `grader restore --help`."
        )
