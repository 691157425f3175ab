"""The life of a confined child: load one submission, then serve requests until killed."""

import os
import signal
import socket
import threading
from functools import partial
from types import FrameType, ModuleType
from typing import Any

import msgspec

from grader.checks.seeds import reset_globals
from grader.sandbox.channel import Channel
from grader.sandbox.failure import describe, own_frames_at
from grader.sandbox.guard import Guard
from grader.sandbox.host import Host
from grader.sandbox.loader import Loader
from grader.sandbox.printed import Printed
from grader.sandbox.protocol import Failure, Kind, LoadPlan
from grader.sandbox.settings import ServerSettings
from grader.sandbox.stand_in import stand_in
from grader.sandbox.timed_host import timing_operations

_LOAD = msgspec.json.Decoder(LoadPlan)


class Child:
    def __init__(
        self, settings: ServerSettings, drivers: ModuleType, guard: Guard, connection: socket.socket, folder: str
    ) -> None:
        self._channel = Channel(connection)
        self._settings = settings
        self._guard = guard
        self._folder = folder
        self._loader = Loader(folder, settings.exports, lambda step: self._send_record(Kind.STEP, step))
        self._host = Host(self._lookup, drivers, partial(self._ask, Kind.CALLBACK))
        self._host.operations |= timing_operations(folder, partial(self._send_record, Kind.SAMPLE))
        self._traced = self._serving = False
        self._one_thread_at_a_time = threading.RLock()
        self._printed = Printed()
        signal.signal(signal.SIGUSR1, self._report_position)

    def run(self) -> None:
        reset_globals(0)
        self._printed.attach()
        plan = _LOAD.decode(self._channel.receive()[1])
        stand_ins = {name: stand_in(name, partial(self._ask, Kind.PREREQUISITE)) for name in plan.stand_ins}
        try:
            self._loader.load(self._settings.modules, plan, stand_ins)
        except BaseException as error:
            self._send_record(Kind.FAILURE, describe(error, self._folder))
            return
        self._printed.take()
        self._send_record(Kind.RESULT, self._loader.problems)
        self._traced, self._serving = plan.traced, True
        while True:
            kind, body = self._channel.receive()
            if kind == Kind.BEGIN:
                self._host.begin_check(int(body))
                self._guard.watch(self._folder, partial(self._send_record, Kind.FORBIDDEN))
            else:
                self._serve(body)
            del body  # So that the next request can take its memory.

    def _lookup(self, name: str) -> Any:
        if self._traced:
            self._channel.queue(Kind.USED, name.encode())
        return self._loader.lookup(name)

    def _serve(self, request: bytes) -> None:
        try:
            kind, reply = Kind.RESULT, self._host.serve(request)
        except BaseException as error:
            kind, reply = Kind.FAILURE, msgspec.json.encode(describe(error, self._folder))
        self._queue_printed()
        self._channel.send(kind, reply)

    def _ask(self, question: Kind, message: bytes) -> bytes:
        """Put a question to the trusted side, serving whatever it needs from us to answer."""
        if not self._serving:
            raise RuntimeError("This function cannot be called while the file is being imported.")
        with self._one_thread_at_a_time:
            self._channel.send(question, message)
            while True:
                kind, body = self._channel.receive()
                if kind == Kind.RESULT:
                    return body
                if kind == Kind.FAILURE:
                    raise ValueError("A correct version of this function cannot take these arguments.")
                self._serve(body)

    def _report_position(self, _signal: int, frame: FrameType | None) -> None:
        """Time is up: say where the code was."""
        try:
            stack = own_frames_at(frame, self._folder)
            self._queue_printed()
            self._send_record(Kind.FAILURE, Failure("timed out", "", stack=stack))
        finally:
            os._exit(0)

    def _queue_printed(self) -> None:
        if printed := self._printed.take():
            self._channel.queue(Kind.OUTPUT, printed)

    def _send_record(self, kind: Kind, record: object) -> None:
        with self._one_thread_at_a_time:
            self._channel.send(kind, msgspec.json.encode(record))
