"""One check's calls into the child, each within the check's time limit."""

import contextlib
import time
from typing import Any

from grader.checks.failures import Location, Outcome, StudentError
from grader.sandbox import wire
from grader.sandbox.guest import Guest
from grader.sandbox.process import Process
from grader.sandbox.protocol import Failure, Kind, read_record
from grader.sandbox.remote import Handle, Remote
from grader.sandbox.settings import MAX_OUTPUT_BYTES
from grader.text import printable


class Conversation(Remote):
    def __init__(self, guest: Guest, seed: int, cpu_seconds: float) -> None:
        super().__init__()
        self.printed = b""
        self._guest = guest
        self._seed: int | None = seed
        self._cpu_seconds = cpu_seconds

    def request(self, operation: str, target: Handle, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if self.fatal:
            raise self.fatal
        message = wire.pack((self._seed, operation, target, arguments, keywords), self)
        callee = tuple(item._label for item in (target, *arguments) if type(item) is Handle)
        try:
            with self._guest.talking() as process:
                if self._seed is not None:
                    process.allow(self._cpu_seconds)
                    self._seed = None
                process.limit = self._cpu_seconds * self._guest.headroom(callee)
                kind, body = self._exchange(process, message, callee)
                if kind == Kind.RESULT:
                    return wire.unpack(body, self)
                failure = read_record(body, Failure)
        except BaseException as error:
            self.fatal = self.fatal or error
            raise
        outcome = Outcome(failure.outcome)
        if outcome is Outcome.OUT_OF_MEMORY:
            self._guest.stop()
        stack = self._guest.own_stack(failure.stack)
        raise StudentError(outcome, printable(failure.message, 700), raised=failure.raised, stack=stack)

    def _exchange(self, process: Process, message: bytes, callee: tuple[str, ...]) -> tuple[int, bytes]:
        outgoing = Kind.REQUEST, message
        while True:
            try:
                process.channel.send(*outgoing)
                kind, body = self._receive(process)
            except StudentError as error:
                if error.outcome is Outcome.TIMED_OUT:
                    self._guest.record_timeout(callee)
                    error.stack = tuple(self._position(process))
                raise
            if kind != Kind.CALLBACK:
                return kind, body
            started = time.process_time()
            outgoing = Kind.RESULT, self.answer(body)
            process.charge(time.process_time() - started)

    def _receive(self, process: Process) -> tuple[int, bytes]:
        while True:
            kind, body = process.channel.receive()
            if kind != Kind.OUTPUT:
                return kind, body
            self.printed += body[: MAX_OUTPUT_BYTES + 1 - len(self.printed)]

    def _position(self, process: Process) -> list[Location]:
        process.ask_position()
        with contextlib.suppress(StudentError, EOFError, wire.Malformed):
            while True:
                kind, body = self._receive(process)
                if kind == Kind.FAILURE:
                    return self._guest.own_stack(read_record(body, Failure).stack)
        return []
