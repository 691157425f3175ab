"""A worker's line to the fork server, and its scratch folder. A lane has one child at a time."""

import socket
import subprocess
from collections.abc import Mapping
from functools import cached_property

from grader.errors import GraderFault
from grader.sandbox import scratch
from grader.sandbox.launcher import ForkServer


class Lane:
    def __init__(self, server: ForkServer) -> None:
        self.server = server
        try:
            self._line, self.scratch = server.open_lane()
        except (ConnectionError, FileNotFoundError):
            raise self.fault() from None

    def spawn(self, files: Mapping[str, bytes]) -> tuple[int, socket.socket]:
        try:
            scratch.fill(self.scratch, files, self.server.data)
        except OSError as error:
            raise GraderFault(f"The scratch folder could not be prepared: {error}") from None
        ours, theirs = socket.socketpair()
        with theirs:
            return self._ask(theirs.fileno()), ours

    def reap(self) -> int:
        """Kill the child and delete its files. Returns its exit code, or minus the signal that ended it."""
        code = self._ask()
        try:
            had_room = scratch.has_room(self.scratch)
            scratch.empty(self.scratch)
        except (OSError, subprocess.CalledProcessError) as error:
            raise GraderFault(f"The scratch folder could not be emptied: {error}") from None
        if not had_room:  # The child's own writes may have failed, and it would take the blame.
            raise GraderFault("The disk for scratch folders is full. Make room, or set TMPDIR to another disk.")
        return code

    def close(self) -> None:
        self._line.close()

    def last_words(self) -> str:
        return self.server.last_words()

    def fault(self) -> GraderFault:
        return GraderFault(f"The fork server stopped: {self.last_words()}")

    def _ask(self, *descriptors: int) -> int:
        try:
            socket.send_fds(self._line, [b"?"], descriptors)
            return int(self._line.recv(32))
        except (ConnectionError, ValueError):
            raise self.fault() from None


class Lanes:
    """A worker's lanes, each opened when it is first needed."""

    def __init__(self, server: ForkServer) -> None:
        self.server = server

    @cached_property
    def main(self) -> Lane:
        return Lane(self.server)

    @cached_property
    def second(self) -> Lane:
        """For a reference that runs beside a student's child."""
        return Lane(self.server)

    def close(self) -> None:
        for name in ("main", "second"):
            if lane := vars(self).pop(name, None):
                lane.close()
