"""Starting the fork server. This imports little, so that the server can load while the grader does."""

import ctypes
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path

import msgspec

import grader
from grader.course.assignment import Assignment
from grader.errors import UserError
from grader.sandbox.resident import resident_mb
from grader.sandbox.settings import ONE_THREAD, Mode, ServerSettings
from grader.workspace import Workspace

_BOOT = "import sys; sys.path[:] = sys.argv[2:]; from grader.sandbox.server import main; main(int(sys.argv[1]))"
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")  # Without these, some installations cannot load NumPy.
_ENVIRONMENT = {
    **ONE_THREAD,
    "PATH": os.defpath,  # libseccomp is located by running ldconfig.
    "LANG": "C.UTF-8",
    "USER": "student",
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",  # A forgotten breakpoint() costs nothing.
    "MPLBACKEND": "Agg",
    "MALLOC_ARENA_MAX": "1",  # Each further arena would take 64 MB of the address space.
}
_LANDLOCK_CREATE_RULESET, _ASK_VERSION = 444, 1
_SECONDS_TO_LEAVE = 2


def choose_mode(*, sandbox: bool) -> Mode:
    if sys.platform != "linux":
        raise UserError("Grading needs Linux. Use a Linux server or virtual machine, or WSL 2 on Windows.")
    if not sandbox:
        return Mode.NONE
    if ctypes.CDLL(None).syscall(_LANDLOCK_CREATE_RULESET, None, 0, _ASK_VERSION) > 0:
        return Mode.LANDLOCK
    if os.geteuid() == 0:
        return Mode.USER
    raise UserError(
        "Student code cannot be confined here: this kernel offers no Landlock, and you are not root.\n"
        "Grade on Linux 5.13 or newer with Landlock enabled, or as root. For code that you trust, add --no-sandbox."
    )


class ForkServer:
    def __init__(self, assignment: Assignment, mode: Mode, protected: list[Path]) -> None:
        self.mode, self.memory_mb = mode, assignment.settings.limits.memory_mb
        self._assignment, self._protected = assignment, protected
        self._start()

    def _start(self) -> None:
        assignment, mode, protected = self._assignment, self.mode, self._protected
        exports, drivers_source = assignment.exports, assignment.drivers_source
        self._workspace = Workspace()
        self.workspace = self._workspace.path
        settings = ServerSettings(
            mode=mode,
            workspace=self.workspace,
            protected=[str(path.resolve()) for path in protected],
            packages=assignment.settings.packages,
            modules=assignment.settings.modules,
            exports=exports,
            drivers_source=drivers_source,
            forbidden=assignment.settings.all_forbidden,
            memory_mb=assignment.settings.limits.memory_mb,
        )
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs, tempfile.TemporaryFile() as given:
            try:
                self.data = self._share_data(assignment.data_dir)
                given.write(msgspec.json.encode(settings))
                given.seek(0)
                search_path = [*map(os.path.abspath, sys.path), str(Path(grader.__file__).parents[1])]
                self._process = subprocess.Popen(
                    [sys.executable, "-c", _BOOT, str(theirs.fileno()), *search_path],
                    stdin=given,
                    stdout=self._log,
                    stderr=self._log,
                    cwd="/",
                    env=_ENVIRONMENT | {name: os.environ[name] for name in _INHERITED if name in os.environ},
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,  # Out of the way of Ctrl-C, and of the terminal.
                )
            except BaseException:
                self._workspace.close()
                raise

    def open_lane(self) -> tuple[socket.socket, str]:
        """A line to a lane server of the caller's own, and its scratch folder."""
        scratch = tempfile.mkdtemp(prefix="lane-", dir=self.workspace)
        ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            socket.send_fds(self._control, [msgspec.json.encode((scratch, os.sched_getaffinity(0)))], [theirs.fileno()])
        return ours, scratch

    @cached_property
    def resident_mb(self) -> int:
        """What the loaded packages take. Ask only once there has been a child."""
        if not (size := resident_mb(self._process.pid)):  # Or the packages would count as the student's memory.
            raise ProcessLookupError
        return size

    def has_died(self) -> bool:
        """Only for the process that started it."""
        return self._process.poll() is not None

    def restart(self) -> None:
        self.close()
        self._start()

    def last_words(self) -> str:
        size = os.fstat(self._log.fileno()).st_size
        lines = os.pread(self._log.fileno(), 2000, max(0, size - 2000)).decode(errors="replace").splitlines()
        return lines[-1] if lines else "it was killed"

    def close(self) -> None:
        self._control.close()
        try:
            self._process.wait(_SECONDS_TO_LEAVE)
        except subprocess.TimeoutExpired:  # It is still loading, or a lane was left open.
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        self._log.close()
        self._workspace.close()

    def _share_data(self, source: Path) -> str | None:
        """Children cannot read the course, so they get a copy of the assignment's public data."""
        copy = Path(self.workspace, "data")
        if source.is_dir():
            shutil.copytree(source, copy)
        copy.mkdir(exist_ok=True)
        for path in [copy, *copy.rglob("*")]:
            path.chmod(0o755 if path.is_dir() else 0o644)
        if self.mode is Mode.USER:
            os.chmod(self.workspace, 0o711)
        return str(copy) if source.is_dir() else None
