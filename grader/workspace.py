"""Temporary folders that a later run removes, if this one is killed before it can."""

import contextlib
import fcntl
import glob
import os
import shutil
import subprocess
import tempfile
import zlib
from collections.abc import Iterator


class Workspace:
    """It is locked for as long as its maker, or a fork of its maker, lives."""

    def __init__(self) -> None:
        remove_abandoned()
        self._held = contextlib.ExitStack()
        while True:  # Another run may take it for abandoned, in the moment before it is locked.
            self.path = os.path.realpath(tempfile.mkdtemp(prefix=_prefix()))
            with contextlib.suppress(FileNotFoundError):
                lock = os.open(self.path, os.O_RDONLY)
                self._held.callback(os.close, lock)
                with contextlib.suppress(OSError):  # Where there are no locks, no run can take it either.
                    fcntl.flock(lock, fcntl.LOCK_EX)
                if os.path.exists(self.path):
                    return

    def close(self) -> None:
        if os.path.exists(self.path):
            remove_tree(self.path)
        self._held.close()


@contextlib.contextmanager
def spooling_to_a_workspace() -> Iterator[None]:
    """For a library that makes temporary files of its own."""
    with contextlib.closing(Workspace()) as workspace:
        before, tempfile.tempdir = tempfile.tempdir, workspace.path
        try:
            yield
        finally:
            tempfile.tempdir = before


def remove_abandoned() -> None:
    with contextlib.suppress(FileNotFoundError):  # No temporary folder has room, which not every run needs.
        for path in glob.glob(glob.escape(os.path.join(tempfile.gettempdir(), _prefix())) + "*"):
            with contextlib.suppress(OSError, subprocess.CalledProcessError):
                _remove_unless_in_use(path)


def remove_tree(path: str) -> None:
    try:
        shutil.rmtree(path)
    except (OSError, RecursionError):
        # Student code can make folders that are unlistable, or nested deeper than Python can follow.
        subprocess.run(["chmod", "-R", "u+rwx", path], capture_output=True, check=False)
        subprocess.run(["rm", "-rf", path], capture_output=True, check=True)


def _remove_unless_in_use(path: str) -> None:
    lock = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(lock).st_uid == os.geteuid():
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            remove_tree(path)
    finally:
        os.close(lock)


def _prefix() -> str:
    """It names the machine, since on a network disk a folder's lock does not show on other machines."""
    return f"grader-scratch-{zlib.crc32(os.fsencode(os.uname().nodename)):08x}-"
