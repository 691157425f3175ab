"""A running child seen from outside: its clocks, memory, threads and disk, which it cannot misreport."""

import contextlib
import math
import os
import signal
import socket
import struct
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.checks.failures import Outcome, StudentError
from grader.errors import GraderFault
from grader.sandbox import scratch
from grader.sandbox.channel import Channel
from grader.sandbox.failure import timed_out
from grader.sandbox.lane import Lane
from grader.sandbox.resident import kilobytes, resident_mb
from grader.sandbox.settings import MAX_FILE_BYTES, MAX_SCRATCH_BYTES, MAX_SCRATCH_ENTRIES, MAX_THREADS

_TICK_SECONDS = 0.02
_STARVED_FACTOR, _STARVED_SECONDS = 20, 60
_POLL_SECONDS = 0.0001
_MEMORY_SLACK_MB = 32  # So that the rlimit, whose error names the line, comes first.
_PF_EXITING = 0x4
_RESET_PEAK = "5"
_SENT_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP)


class Vitals(NamedTuple):
    waiting: bool
    exiting: bool
    threads: int
    address_space: int


class Process:
    def __init__(self, lane: Lane, files: Mapping[str, bytes]) -> None:
        self._lane = lane
        self._stopped = False
        self._pid, self._connection = lane.spawn(files)
        try:
            self._stat = os.open(f"/proc/{self._pid}/stat", os.O_RDONLY)
        except OSError:
            raise lane.fault() from None
        self._cpu_clock = (~self._pid << 3) | 2  # What clock_getcpuclockid returns.
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            self._connection.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", 0, int(_TICK_SECONDS * 1e6)))
        self.channel = Channel(self._connection, self.watch)
        self._last_tick = time.monotonic()
        self._memory_before: int | None = None
        self._peak: float | None = None
        self.allow(math.inf)

    def allow(self, seconds: float) -> None:
        """Start a new time budget."""
        self._limit = seconds
        self._started = self.cpu_seconds()
        self.waited = self._watched = 0.0

    def charge(self, seconds: float) -> None:
        """Count work that the trusted side did at the child's request."""
        self._started -= seconds

    def extend(self, seconds: float) -> None:
        """Wait longer, without changing what `used` says."""
        self._limit += seconds

    def used(self) -> float:
        """How much of the budget is gone."""
        return self.cpu_seconds() - self._started

    def cpu_seconds(self) -> float:
        try:
            return time.clock_gettime(self._cpu_clock)
        except OSError:
            raise self._lane.fault() from None

    def wait_until_idle(self) -> None:
        """The clock of a running process lags by up to a scheduler tick, which is longer than many kernels."""
        while not self.vitals().waiting:
            self.watch(False)
            time.sleep(_POLL_SECONDS)

    def run_on(self, cores: set[int]) -> None:
        # Root may lack the capability to move another user's process, which then only adds noise.
        with contextlib.suppress(PermissionError, ProcessLookupError, FileNotFoundError):
            for thread in [] if self._stopped else os.listdir(f"/proc/{self._pid}/task"):
                os.sched_setaffinity(int(thread), cores)

    def measure_memory(self) -> None:
        """Start a new peak, on systems that keep one."""
        with contextlib.suppress(OSError, KeyError):
            with open(f"/proc/{self._pid}/clear_refs", "w") as control:
                control.write(_RESET_PEAK)
            self._memory_before, self._peak = kilobytes(self._pid)["RssAnon"], None

    def peak_megabytes(self) -> float | None:
        """The most that the child has held since `measure_memory`, beyond what it had then, and not counting code."""
        if self._memory_before is not None and not self._stopped:
            with contextlib.suppress(OSError, KeyError):
                sizes = kilobytes(self._pid)
                self._peak = round(max(0, sizes["VmHWM"] - sizes["RssFile"] - self._memory_before) / 1024, 1)
        return self._peak

    def vitals(self) -> Vitals:
        try:
            fields = os.pread(self._stat, 1024, 0).rpartition(b")")[2].split()
        except OSError:
            raise self._lane.fault() from None
        return Vitals(fields[0] not in b"RD", bool(int(fields[6]) & _PF_EXITING), int(fields[17]), int(fields[20]))

    def watch(self, silent: bool) -> None:
        """Raise if the child has passed a limit. Time spent queueing for a core never counts against it."""
        now = time.monotonic()
        if not silent and now - self._last_tick < _TICK_SECONDS:
            return
        elapsed, self._last_tick = min(now - self._last_tick, 2 * _TICK_SECONDS), now
        vitals = self.vitals()
        self._watched += elapsed
        self.waited += _TICK_SECONDS * (silent and vitals.waiting)
        if self.used() > self._limit:
            raise timed_out(self._limit, waiting=False)
        if self.waited > self._limit + 1:
            raise timed_out(self._limit, waiting=True)
        if vitals.threads > MAX_THREADS:
            raise StudentError(Outcome.CRASHED, f"Your code was stopped for running more than {MAX_THREADS} threads.")
        if self._is_past_memory_limit():
            raise StudentError(Outcome.OUT_OF_MEMORY, "Your code was stopped for using too much memory.")
        if scratch.is_overfull(self._lane.scratch, self._unlinked_bytes()):
            allowed = f"{MAX_SCRATCH_BYTES >> 20} MB or {MAX_SCRATCH_ENTRIES} files"
            raise StudentError(Outcome.CRASHED, f"Your code was stopped for writing more than {allowed}.")
        if self._watched > _STARVED_FACTOR * self._limit + _STARVED_SECONDS:
            raise GraderFault("The machine was too busy to give the submission its CPU time.")

    def ask_position(self) -> None:
        """Make the child say where it is and exit. It has a moment to do so."""
        self.peak_megabytes()  # While there is still a process to ask.
        with contextlib.suppress(ProcessLookupError):
            os.kill(self._pid, signal.SIGUSR1)
        self.allow(0.1)

    def stop(self) -> int:
        self._stopped = True
        os.close(self._stat)
        try:
            return self._lane.reap()
        finally:
            self._connection.close()

    def stop_after_hang_up(self) -> StudentError:
        """Find out why the child's socket closed."""
        was_exiting = self.vitals().exiting
        code = self.stop()
        if code >= 0:
            return StudentError(Outcome.CRASHED, f"Your code ended the Python process, with exit status {code}.")
        if -code not in _SENT_FROM_OUTSIDE:
            return StudentError(Outcome.CRASHED, f"Your code crashed the Python process: {signal.strsignal(-code)}.")
        if was_exiting:  # A child can send no signal, not even to itself.
            raise GraderFault("Something outside the grader killed the submission. Is the machine out of memory?")
        return StudentError(Outcome.CRASHED, "Your code closed its connection to the grader.")

    def _is_past_memory_limit(self) -> bool:
        """The child's rlimit does not count shared or read-only mappings, which take memory all the same."""
        server = self._lane.server
        try:
            return resident_mb(self._pid) > server.resident_mb + server.memory_mb + _MEMORY_SLACK_MB
        except OSError:
            raise self._lane.fault() from None

    def _unlinked_bytes(self) -> int:
        """A deleted file keeps its space for as long as it is mapped. Open ones are few, by RLIMIT_NOFILE."""
        if self._watched < 5 * _TICK_SECONDS:
            return 0
        try:
            with open(f"/proc/{self._pid}/maps", "rb") as maps:
                lines = maps.read().splitlines()
        except OSError:
            return 0
        folder = os.fsencode(self._lane.scratch)
        return MAX_FILE_BYTES * len(
            {line.split()[4] for line in lines if line.endswith(b"(deleted)") and folder in line}
        )


@contextlib.contextmanager
def on_one_core(processes: Sequence[Process]) -> Iterator[None]:
    """Cores differ in speed, by design or by what shares them. While we run on theirs, their clocks are also exact."""
    allowed = os.sched_getaffinity(0)
    with open("/proc/thread-self/stat", "rb") as stat:
        current = int(stat.read().rpartition(b")")[2].split()[36])

    def move(cores: set[int]) -> None:
        os.sched_setaffinity(0, cores)
        for process in processes:
            process.run_on(cores)

    move({current})
    try:
        yield
    finally:
        move(allowed)
