"""Framed messages over the one socket that a child has."""

import socket
import struct
from collections.abc import Callable

from grader.sandbox.wire import MAX_MESSAGE_BYTES, Malformed

_HEADER = struct.Struct("<2sBI")
_MAGIC = b"\xa7G"  # Tells stray bytes from a header at once, instead of waiting for a body that never comes.
_CHUNK = 1 << 16


class Channel:
    """`watch` is called during a transfer, with whether the socket timed out, and may raise to end the wait."""

    def __init__(self, connection: socket.socket, watch: Callable[[bool], None] = lambda _: None) -> None:
        self._connection = connection
        self._watch = watch
        self._received = bytearray()
        self._queued = b""

    def queue(self, kind: int, body: bytes) -> None:
        """Hold a message back until the next `send`, so that the other side is woken once."""
        self._queued += _HEADER.pack(_MAGIC, kind, len(body)) + body

    def send(self, kind: int, body: bytes) -> None:
        self.queue(kind, body)
        rest, self._queued = memoryview(self._queued), b""
        while True:
            try:
                rest = rest[self._connection.send(rest) :]
            except BlockingIOError:
                self._watch(True)
            except ConnectionError:
                raise EOFError from None
            if not rest:
                return
            self._watch(False)

    def receive(self) -> tuple[int, bytes]:
        self._fill(_HEADER.size)
        magic, kind, length = _HEADER.unpack_from(self._received)
        if magic != _MAGIC or length > MAX_MESSAGE_BYTES:
            raise Malformed
        end = _HEADER.size + length
        self._fill(end)
        body = bytes(memoryview(self._received)[_HEADER.size : end])
        del self._received[:end]
        return kind, body

    def _fill(self, size: int) -> None:
        while len(self._received) < size:
            self._watch(False)
            try:
                chunk = self._connection.recv(_CHUNK)
            except BlockingIOError:
                self._watch(True)
                continue
            except ConnectionError:
                raise EOFError from None
            if not chunk:
                raise EOFError
            self._received += chunk
