"""What a check holds in place of a solution: handles that offer attributes, methods and calling, and nothing else."""

from collections.abc import Mapping
from typing import Any, NoReturn

import numpy as np

from grader.checks.failures import Mismatch
from grader.sandbox import wire
from grader.sandbox.protocol import ForbiddenCall
from grader.sandbox.wire import Node
from grader.text import did_you_mean, one_line


class Remote:
    """One check's conversation with a host. Subclasses carry the bytes."""

    keeps_requires_grad = False

    def __init__(self) -> None:
        # Set by what no check may catch and carry on from, such as a timeout. It decides the outcome.
        self.fatal: BaseException | None = None
        self.references = 0  # Counts the handles and callbacks that have crossed, in either direction.
        self.callbacks: list[Any] = []
        self.log: list[tuple[bytes, bytes]] | None = None  # Requests and their replies, if someone wants them.
        self.last_arguments: Any = None
        self.last_result: Any = None
        self.last_result_bytes = 0
        self.printed = b""
        self.forbidden_calls: list[ForbiddenCall] = []
        self._handles: dict[int, Handle] = {}
        self._copies: dict[int, tuple[Any, int]] = {}

    def request(self, operation: str, target: "Handle", arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if self.fatal:
            raise self.fatal
        message = wire.pack((operation, target, arguments, keywords), self)
        if operation == "call":
            self.last_arguments = arguments, keywords
        reply = self.exchange(message)
        if self.log is not None:
            self.log.append((message, reply))
        self.last_result, self.last_result_bytes = self.decode(reply), len(reply)
        return self.last_result

    def exchange(self, message: bytes) -> bytes:
        raise NotImplementedError

    def decode(self, reply: bytes) -> Any:
        return wire.unpack(reply, self)

    def answer(self, callback: bytes) -> bytes:
        """Run one of the callables that the check passed."""
        match wire.unpack(callback, self):
            case (int(number), tuple(arguments), dict(keywords)) if 0 <= number < len(self.callbacks):
                return wire.pack(self.callbacks[number](*arguments, **keywords), self)
        raise wire.Malformed

    def export(self, value: object) -> Node:
        if not callable(value):
            raise TypeError(f"A {type(value).__name__} cannot be passed to a solution. Build it in a driver.")
        self.references += 1
        self.callbacks.append(value)
        return ["callback", len(self.callbacks) - 1]

    def export_original(self, value: object, copy: Node) -> Node:
        return copy

    def known(self, value: object) -> Node | None:
        if type(value) is Handle and value._remote is self:
            self.references += value._node[0] == "handle"
            return value._node
        if id(value) in self._copies:
            self.references += 1
            return ["handle", self._copies[id(value)][1]]
        return None

    def resolve(self, tag: str, *details: Any) -> "Handle":
        number, type_name = details
        if tag != "handle" or type(number) is not int or type(type_name) is not str:
            raise ValueError("not a handle")
        self.references += 1
        if number not in self._handles:
            self._handles[number] = Handle(self, ["handle", number], one_line(type_name, 60))
        return self._handles[number]

    def resolve_original(self, number: int, copy: Any) -> Any:
        if type(number) is not int:
            raise ValueError("not a handle")
        self.references += 1
        # Numbers and the empty tuple are shared objects, so their identity says nothing.
        if isinstance(copy, list | dict | set | np.ndarray) or (isinstance(copy, tuple) and copy):
            self._copies[id(copy)] = copy, number
        return copy


class Handle:
    """An object that stays with its host."""

    __slots__ = ("_label", "_node", "_remote")
    _label: str
    _node: Node
    _remote: Remote

    def __init__(self, remote: Remote, node: Node, label: str) -> None:
        object.__setattr__(self, "_remote", remote)
        object.__setattr__(self, "_node", node)
        object.__setattr__(self, "_label", label)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._remote.request("call", self, arguments, keywords)

    def __getattr__(self, name: str) -> Any:
        # Libraries look for private hooks, and must not be handed the student's.
        if name.startswith("_"):
            raise AttributeError(name)
        return self._remote.request("get", self, (name,), {})

    def __setattr__(self, name: str, value: Any) -> None:
        self._remote.request("set", self, (name, value), {})

    def __repr__(self) -> str:
        return f"<{self._label} object>"

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        # Forwarding `got - want` would hand the expected value to the student's `__sub__`.
        mismatch = Mismatch("type", f"Expected a number, an array or a container, got an object of type {self._label}.")
        self._remote.fatal = self._remote.fatal or mismatch
        raise mismatch

    __hash__ = object.__hash__


_BINARY = ["add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "divmod", "pow", "and", "or", "xor"]
_COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"]
_UNARY = ["neg", "pos", "abs", "invert", "round", "bool", "int", "float", "complex", "index", "array"]
_CONTAINER = ["len", "iter", "next", "contains", "getitem", "setitem"]
for _name in [*_BINARY, *(f"r{name}" for name in _BINARY), *_COMPARISONS, *_UNARY, *_CONTAINER]:
    setattr(Handle, f"__{_name}__", Handle._refuse)


class Solution:
    """The value of the `student` and `reference` fixtures."""

    def __init__(self, remote: Remote, names: Mapping[str, object]) -> None:
        self._remote, self._names = remote, names

    def __getattr__(self, name: str) -> Any:
        if name == "drivers":
            return _Drivers(self._remote)
        if name not in self._names:
            raise AttributeError(f"The stubs define no function or class `{name}`.{did_you_mean(name, self._names)}")
        return Handle(self._remote, ["name", name], name)

    def __repr__(self) -> str:
        return "<solution>"


class _Drivers:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote

    def __getattr__(self, name: str) -> Handle:
        return Handle(self._remote, ["driver", name], name)
