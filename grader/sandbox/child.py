"""The life of a confined child: load one submission, then serve requests until killed."""

import io
import os
import signal
import socket
import sys
import threading
import traceback
from types import FrameType, ModuleType
from typing import Any, TextIO

import msgspec

from grader.checks.seeds import reset_globals
from grader.sandbox.channel import Channel
from grader.sandbox.failure import describe, own_frames
from grader.sandbox.host import Host
from grader.sandbox.loader import Loader
from grader.sandbox.protocol import Failure, Kind, Step
from grader.sandbox.settings import MAX_OUTPUT_BYTES, ServerSettings

_LOAD = msgspec.json.Decoder(tuple[bool, list[Step], bool])


class _Printed(io.RawIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    name = "<stdout>"

    def __init__(self) -> None:
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += data[: MAX_OUTPUT_BYTES + 1 - len(self.kept)]
        return len(data)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stays open, so that code which closes or rewraps stdout breaks no later print."""


class Child:
    def __init__(self, connection: socket.socket, settings: ServerSettings, drivers: ModuleType, folder: str) -> None:
        self._channel = Channel(connection)
        self._settings = settings
        self._folder = folder
        self._loader = Loader(folder, settings.exports, lambda step: self._send_record(Kind.STEP, step))
        self._host = Host(self._loader.lookup, drivers, self._call_back)
        self._one_callback_at_a_time = threading.RLock()
        self._printed = _Printed()
        self._stream = self._open_stream()

    def run(self) -> None:
        signal.signal(signal.SIGUSR1, self._report_position)
        reset_globals(0)
        _, request = self._channel.receive()
        try:
            self._loader.load(self._settings.modules, *_LOAD.decode(request))
        except BaseException as error:
            self._send_record(Kind.FAILURE, describe(error, self._folder))
            return
        self._take_printed()
        self._send_record(Kind.RESULT, self._loader.problems)
        while True:
            self._serve(self._channel.receive()[1])

    def _serve(self, request: bytes) -> None:
        try:
            kind, reply = Kind.RESULT, self._host.serve(request)
        except BaseException as error:
            kind, reply = Kind.FAILURE, msgspec.json.encode(describe(error, self._folder))
        self._send_printed()
        self._channel.send(kind, reply)

    def _call_back(self, callback: bytes) -> bytes:
        with self._one_callback_at_a_time:
            self._channel.send(Kind.CALLBACK, callback)
            while True:
                kind, body = self._channel.receive()
                if kind == Kind.RESULT:
                    return body
                self._serve(body)

    def _report_position(self, _signal: int, frame: FrameType | None) -> None:
        """Time is up: say where the code was."""
        try:
            stack = own_frames(reversed(list(traceback.walk_stack(frame))), self._folder)
            self._send_printed()
            self._send_record(Kind.FAILURE, Failure("timed out", "", stack=stack))
        finally:
            os._exit(0)

    def _open_stream(self) -> TextIO:
        sys.stdout = sys.stderr = stream = io.TextIOWrapper(self._printed, "utf-8", "backslashreplace")
        return stream

    def _take_printed(self) -> bytes:
        try:
            self._stream.flush()
            sys.stdout = sys.stderr = self._stream
        except (ValueError, RuntimeError):  # Detached, or interrupted in the middle of a print.
            self._stream = self._open_stream()
        printed = bytes(self._printed.kept)
        self._printed.kept.clear()
        return printed

    def _send_printed(self) -> None:
        if printed := self._take_printed():
            self._channel.send(Kind.OUTPUT, printed)

    def _send_record(self, kind: Kind, record: object) -> None:
        self._channel.send(kind, msgspec.json.encode(record))
