"""The output folder. A run builds its files aside, and they take the place of an earlier run's only when complete."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.course.layout import OUTPUT_STAMP
from grader.errors import UserError
from grader.text import kept_apart, one_line

RESULTS, FEEDBACK, STAFF = "results", "feedback", "staff"
GRADES, CHANGES, INDEX, LEADERBOARD = "grades.csv", "changes.csv", "index.html", "leaderboard.html"
DRY_RUN = ".dry-run"
_MAX_STEM_BYTES = 200


class Layout(NamedTuple):
    """What one kind of run writes."""

    folders: tuple[str, ...]
    files: tuple[str, ...]
    table: str
    stamp: str


GRADED = Layout((RESULTS, FEEDBACK, STAFF), (LEADERBOARD, CHANGES, INDEX, DRY_RUN), GRADES, OUTPUT_STAMP)


def file_stem(student: str) -> str:
    """The student's name, unless a file cannot have it."""
    stem = one_line(student).encode()[:_MAX_STEM_BYTES].decode(errors="ignore").replace("\\", "_").replace("/", "_")
    return stem if stem == student and stem not in (".", "..") else kept_apart(stem, student, 10)


class OutputFolder:
    def __init__(self, path: Path, slug: str, layout: Layout = GRADED) -> None:
        self.path, self._slug, self._layout = path, slug, layout
        self._draft = path / ".unfinished"
        if path.exists() and not path.is_dir():
            raise UserError(f"{path} is a file. --out takes a folder.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.mkdir(mode=0o700, exist_ok=True)
        self._lock = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"Another run is writing to {path}. Wait for it, or choose another folder.") from None
        shutil.rmtree(self._draft, ignore_errors=True)
        self._stamped = (path / layout.stamp).stat().st_mtime if (path / layout.stamp).is_file() else 0
        for folder in layout.folders:
            self.make(folder)

    def make(self, folder: str) -> None:
        (self._draft / folder).mkdir(parents=True)

    def write(self, name: str, content: bytes) -> None:
        if not ("/" in name and self._stamped and self._link_if_unchanged(name, content)):
            with open(f"{self._draft}/{name}", "wb") as file:
                file.write(content)

    def commit(self) -> Path | None:
        """Put this run's files in place. Returns where the earlier ones went, if they held more than this run does."""
        entries = [*self._layout.folders, *self._layout.files, self._layout.table, self._layout.stamp]
        earlier = [name for name in entries if os.path.lexists(self.path / name)]
        aside, kept = self._draft / "replaced", None
        if earlier and not self._supersedes_earlier():
            (self.path / "earlier").mkdir(exist_ok=True)
            aside = kept = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=self.path / "earlier"))
            self._part_from_earlier()
        self.write(self._layout.stamp, self._stamp(self._draft))
        aside.mkdir(exist_ok=True)
        # The table goes first and comes back last, so it never stands beside another run's pages.
        for name in reversed(earlier):
            (self.path / name).rename(aside / name)
        for name in entries:
            if (self._draft / name).exists():
                (self._draft / name).rename(self.path / name)
        return kept

    def close(self) -> None:
        shutil.rmtree(self._draft, ignore_errors=True)
        os.close(self._lock)

    def _link_if_unchanged(self, name: str, content: bytes) -> bool:
        """On some disks, freeing the blocks of a class's pages takes longer than all the rest of a rerun."""
        earlier = f"{self.path}/{name}"
        with contextlib.suppress(OSError):  # It is new, or the file system has no links.
            found = os.lstat(earlier)
            if stat.S_ISREG(found.st_mode) and found.st_size == len(content) and found.st_mtime <= self._stamped:
                with open(earlier, "rb") as file:
                    if file.read() == content:
                        os.link(earlier, f"{self._draft}/{name}")
                        return True
        return False

    def _part_from_earlier(self) -> None:
        """So that an edit of a file that is kept cannot reach this run's."""
        for page in map(Path, list(_files_under(str(self._draft)))):
            if page.stat().st_nlink > 1:
                content = page.read_bytes()
                page.unlink()
                page.write_bytes(content)

    def _stamp(self, folder: Path) -> bytes:
        table = (folder / self._layout.table).read_bytes()
        return hashlib.sha256(os.fsencode(self._slug) + table).hexdigest().encode()

    def _supersedes_earlier(self) -> bool:
        """Whether the earlier files are an unedited run of this assignment, on none but these students."""
        try:
            stamp = self.path / self._layout.stamp
            stamped = stamp.stat().st_mtime
            files = [self.path / name for name in self._layout.files if (self.path / name).exists()]
            pages = (page for folder in self._layout.folders for page in _files_under(f"{self.path}/{folder}"))
            start = len(str(self.path))
            return (
                stamp.read_bytes() == self._stamp(self.path)
                and all(file.stat().st_mtime <= stamped for file in files)
                and all(
                    os.path.exists(f"{self._draft}{page[start:]}") and os.stat(page).st_mtime <= stamped
                    for page in pages
                )
            )
        except OSError:
            return False


def _files_under(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            yield from _files_under(entry.path) if entry.is_dir(follow_symlinks=False) else [entry.path]
