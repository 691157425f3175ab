"""The `reference` fixture: the reference solution, hosted in the trusted process, with its results remembered."""

import collections
import hashlib
import importlib
from typing import Any

from grader.checks.seeds import reset_globals
from grader.course.assignment import Assignment
from grader.grading.trial import ReferenceFailed
from grader.sandbox.host import Host, load_drivers
from grader.sandbox.remote import Handle, Remote

MAX_CACHE_BYTES = 256 << 20
_ENTRY_OVERHEAD = 200


class Reference:
    """The reference's modules, and their replies by request. Replies are kept as bytes, so nothing can edit them."""

    def __init__(self, assignment: Assignment) -> None:
        modules = {file: importlib.import_module(file.removesuffix(".py")) for file in assignment.settings.modules}
        self.members = {name: getattr(modules[file], name) for name, file in assignment.exports.items()}
        self.drivers = load_drivers(assignment.drivers_source)
        self._replies: collections.OrderedDict[bytes, bytes] = collections.OrderedDict()
        self._size = 0

    def recall(self, key: bytes) -> bytes | None:
        if key in self._replies:
            self._replies.move_to_end(key)
        return self._replies.get(key)

    def remember(self, key: bytes, reply: bytes) -> None:
        self._replies[key] = reply
        self._size += len(reply) + _ENTRY_OVERHEAD
        while self._size > MAX_CACHE_BYTES:
            self._size -= len(self._replies.popitem(last=False)[1]) + _ENTRY_OVERHEAD


class Consultation(Remote):
    """One check's calls to the reference.

    A call with plain arguments and a plain result is remembered by its arguments. One that involves an object is
    remembered by the whole history of such calls, which is run for real only when a new question needs the objects.
    """

    def __init__(self, reference: Reference) -> None:
        super().__init__()
        self._reference = reference
        self._host = Host(reference.members.__getitem__, reference.drivers, self._call_back)
        self._history: bytes | None = b"start"  # None once a callback, whose answers no key covers, has crossed.
        self._skipped: list[bytes] = []
        self._references_before = 0
        self._callback_error: Exception | None = None

    def request(self, operation: str, target: Handle, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        self._references_before = self.references
        return super().request(operation, target, arguments, keywords)

    def exchange(self, message: bytes) -> bytes:
        if self.callbacks:
            self._history = None
        plain_key = _digest(message) if self.references == self._references_before else None
        if plain_key and (reply := self._reference.recall(plain_key)):
            return reply

        key = self._history and _digest(self._history + message)
        if key and (reply := self._reference.recall(key)):
            self._history = key
            self._skipped.append(message)
            return reply

        history, self._history = self._history, None  # Stays None if the call fails half-way.
        skipped, self._skipped = self._skipped, []
        for earlier in skipped:
            self._run(earlier)
        handed_out = self._host.references
        reply = self._run(message)
        if plain_key and self._host.references == handed_out:
            self._reference.remember(plain_key, reply)
            self._history = history
        elif key:
            self._reference.remember(key, reply)
            self._history = key
        return reply

    def _run(self, message: bytes) -> bytes:
        reset_globals(int.from_bytes(_digest(message)[:4], "big"))  # So that a remembered reply is the true one.
        try:
            return self._host.serve(message)
        except Exception as error:
            raise self._callback_error or ReferenceFailed() from error

    def _call_back(self, callback: bytes) -> bytes:
        try:
            return self.answer(callback)
        except Exception as error:
            self._callback_error = error
            raise


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
