"""The side that owns a solution's objects: it carries out requests, and answers with inert data.

A child hosts a submission. The trusted process hosts the reference in the same way, so a check treats the two alike.
"""

import sys
import types
from collections.abc import Callable
from typing import Any

from grader.checks.seeds import reset_globals
from grader.sandbox import wire
from grader.sandbox.wire import Node


class Namespace:
    """A solution's functions and classes by name. Drivers get one as their first argument."""

    def __init__(self, lookup: Callable[[str], Any]) -> None:
        self._lookup = lookup

    def __getattr__(self, name: str) -> Any:
        return self._lookup(name)


def load_drivers(source: str) -> types.ModuleType:
    drivers = types.ModuleType("drivers")
    exec(compile(source, "<drivers>", "exec"), vars(drivers))
    return drivers


class Host:
    keeps_requires_grad = True

    def __init__(
        self, lookup: Callable[[str], Any], drivers: types.ModuleType, call_back: Callable[[bytes], bytes]
    ) -> None:
        self._lookup = lookup
        self._drivers = drivers
        self._call_back = call_back
        self._objects: list[Any] = []
        self._numbers: dict[int, int] = {}

    def serve(self, request: bytes) -> bytes:
        """Carry out one request. Whatever the solution raises passes through."""
        seed, operation, target, arguments, keywords = wire.unpack(request, self)
        if seed is not None:
            self.forget()
            reset_globals(seed)
        if operation == "call":
            return wire.pack(target(*arguments, **keywords), self)
        return wire.pack((getattr if operation == "get" else setattr)(target, *arguments), self)

    def forget(self) -> None:
        self._objects.clear()
        self._numbers.clear()

    def export(self, value: object) -> Node:
        return ["handle", self._keep(value), type(value).__name__]

    def export_original(self, value: object, copy: Node) -> Node:
        return ["original", self._keep(value), copy]

    def known(self, value: object) -> None:
        return None

    def resolve(self, tag: str, *details: Any) -> Any:
        (key,) = details
        if tag == "handle":
            return self._objects[key]
        if tag == "callback":
            return lambda *args, **kwargs: wire.unpack(self._call_back(wire.pack((key, args, kwargs), self)), self)
        if tag == "driver":
            return lambda *args, **kwargs: getattr(self._drivers, key)(Namespace(self._lookup), *args, **kwargs)
        return sys.modules[key] if tag == "module" else self._lookup(key)

    def resolve_original(self, number: int, copy: Any) -> Any:
        return copy

    def _keep(self, value: object) -> int:
        number = self._numbers.setdefault(id(value), len(self._objects))
        if number == len(self._objects):
            self._objects.append(value)
        return number
