"""What runs in a Dask worker. A batch takes over its process, so each of the worker's threads gets one: a seat.

A seat is the result of a task. Dask drops it when the coordinator lets go of it or vanishes, which closes its line.
At the end of its line, and so also when the worker is killed, the process deletes the assignment and exits.
"""

import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import dask.config
from distributed import Worker, get_worker

import grader
from grader.sandbox.settings import ONE_THREAD

_BOOT = "import sys; sys.path[:] = sys.argv[3:]; from grader.commands.seat import main; main(*sys.argv[1:3])"


class Sealed:
    """Dask prints a task's arguments in its logs and on its web pages."""

    def __init__(self, content: bytes) -> None:
        self.content = content


class Seat:
    def __init__(self, line: Connection | None = None, refusal: str = "") -> None:
        self._line, self.refusal = line, refusal

    def __reduce__(self) -> tuple[Any, ...]:
        """Dask copies results off a worker that retires. The copy is of no use, but it must not fail."""
        return Seat, ()

    def mark(self, submission: Sealed) -> bytes | None:
        """The packed result, or None if the process has died."""
        if self._line is None:
            return None
        try:
            self._line.send_bytes(submission.content)
            return self._line.recv_bytes()
        except (EOFError, OSError):
            return None


def open_seat(parcel: Sealed) -> Seat:
    worker = get_worker()
    # What is left here when a whole machine goes down, Dask deletes when it next starts a worker.
    folder = tempfile.mkdtemp(prefix="grader-", dir=worker.local_directory)
    search_path = [*map(os.path.abspath, sys.path), str(Path(grader.__file__).parents[1])]
    ours, theirs = multiprocessing.Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-c", _BOOT, str(theirs.fileno()), folder, *search_path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env=os.environ | ONE_THREAD,
            pass_fds=[theirs.fileno()],
            start_new_session=True,  # It has to outlive the worker, to clean up.
        )
    threading.Thread(target=_clean_up_after, args=(process, folder), daemon=True).start()
    try:
        ours.send((parcel.content, _private_paths(worker)))
        return Seat(ours, refusal=ours.recv())
    except (EOFError, OSError):
        return Seat(refusal="Its grading process died while starting. See the worker's log.")


def _clean_up_after(process: "subprocess.Popen[bytes]", folder: str) -> None:
    process.wait()
    shutil.rmtree(folder, ignore_errors=True)


def _private_paths(worker: Worker) -> list[Path]:
    """Any role's key admits its holder to the cluster. It is in its own file, its certificate's, or Dask's settings."""
    roles = [worker.security.get_tls_config_for_role(role) for role in ("worker", "scheduler", "client")]
    keys = [role["key"] or role["cert"] or "" for role in roles]
    settings = dask.config.paths if any("\n" in key for key in keys) else []
    return [Path(path) for path in (worker.local_directory, *keys, *settings) if os.path.exists(path)]
