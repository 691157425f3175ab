"""Values as bytes: a JSON tree, followed by the raw contents of its arrays.

Decoding builds only built-in containers and plain arrays, and bounds depth and count. JSON has no length prefixes, so
a short message cannot ask for a large allocation, and arrays are consumed in order, so none can be counted twice.
"""

import collections
import collections.abc as abc
import decimal
import itertools
import math
import numbers
import re
import struct
import sys
from typing import Any, Protocol

import msgspec
import numpy as np

MAX_DEPTH = 48
MAX_ITEMS = 500_000
MAX_TREE_BYTES = 12 << 20
MAX_MESSAGE_BYTES = 64 << 20

_MAX_INTEGER_BITS = 8000  # Python refuses to print much longer ones.

Node = Any

_TREE_LENGTH = struct.Struct("<I")
_NUMERIC = "|b1 |i1 |u1 <i2 <i4 <i8 <u2 <u4 <u8 <f2 <f4 <f8 <c8 <c16"
_DTYPES = {name: np.dtype(name) for name in _NUMERIC.split()}
_NAMES = {dtype: name for name, dtype in _DTYPES.items()}
_TEXT_DTYPE = re.compile(r"<U[1-9]\d{0,3}")
_SEQUENCES: dict[type, str] = {list: "list", tuple: "tuple", set: "set", frozenset: "frozenset"}
_LAZY_SEQUENCES: Any = (range, collections.deque, abc.MappingView, abc.Generator, map, filter, zip, enumerate, reversed)


class TooLarge(Exception):
    def __init__(self) -> None:
        super().__init__(f"more than {MAX_MESSAGE_BYTES >> 20} MB of arrays or {MAX_ITEMS:,} separate values")


class Malformed(Exception):
    """Bytes that `pack` cannot have made."""


class Port(Protocol):
    """One side's way of standing in for values that cannot be copied."""

    keeps_requires_grad: bool

    def export(self, value: object) -> Node:
        """The node for a value that stays on this side."""

    def export_original(self, value: object, copy: Node) -> Node:
        """The node for a value whose copy has lost its type, as a named tuple's has."""

    def known(self, value: object) -> Node | None:
        """The node for a copy that is going back to where its original is."""

    def resolve(self, tag: str, *details: Any) -> Any:
        """The value for a node that the other side's `export` made."""

    def resolve_original(self, number: int, copy: Any) -> Any: ...


def pack(value: object, port: Port) -> bytes:
    packer = _Packer(port)
    tree = msgspec.json.encode(packer.node(value))
    if len(tree) > MAX_TREE_BYTES or _TREE_LENGTH.size + len(tree) + packer.size > MAX_MESSAGE_BYTES:
        raise TooLarge
    return b"".join([_TREE_LENGTH.pack(len(tree)), tree, *packer.buffers])


def unpack(message: bytes, port: Port) -> Any:
    try:
        (length,) = _TREE_LENGTH.unpack_from(message)
        body = memoryview(message)[_TREE_LENGTH.size :]
        tree = bytes(body[: min(length, MAX_TREE_BYTES)])
        # Parsed brackets take twenty times their size, so they are counted first.
        if len(tree) > MAX_ITEMS and tree.count(b"[") + tree.count(b"{") > 3 * MAX_ITEMS:
            raise ValueError("too many containers")
        return _Unpacker(body[length:], port).value(msgspec.json.decode(tree), 0)
    except (
        ValueError,
        TypeError,
        LookupError,
        OverflowError,
        RecursionError,
        struct.error,
        msgspec.DecodeError,
    ) as error:
        raise Malformed from error


class _Packer:
    def __init__(self, port: Port) -> None:
        self.port = port
        self.buffers: list[bytes | memoryview] = []
        self.size = 0
        self.items = 0
        self.enclosing: list[int] = []

    def node(self, value: Any) -> Node:
        self.items += 1
        if self.items > MAX_ITEMS:
            raise TooLarge
        kind = type(value)
        if value is None or kind is bool:
            return value
        if kind is str:
            return value if value.isascii() else ["text", self.buffer(value.encode("utf-8", "surrogatepass"))]
        if kind is float:
            return value if math.isfinite(value) else ["float", repr(value)]
        if kind is int:
            if value.bit_length() > _MAX_INTEGER_BITS:
                raise TooLarge
            return value if value.bit_length() < 63 else ["int", hex(value)]
        if known := self.port.known(value):
            return known
        if kind is np.ndarray and value.dtype.kind in "biufcU":
            return ["array", *self.array(value)]
        # A cycle or a very deep structure is a graph or a tree of the sender's own, and stays there.
        if len(self.enclosing) >= MAX_DEPTH or id(value) in self.enclosing:
            return self.port.export(value)
        self.enclosing.append(id(value))
        node = self.compound(value)
        self.enclosing.pop()
        return node

    def compound(self, value: Any) -> Node:
        kind = type(value)
        if kind in _SEQUENCES:
            return [_SEQUENCES[kind], *map(self.node, value)]
        if kind is dict:
            return ["dict", *map(self.node, itertools.chain.from_iterable(value.items()))]
        if kind is complex:
            return ["complex", repr(value)]
        if kind is bytes:
            return ["bytes", self.buffer(value)]
        if isinstance(value, np.generic) and value.dtype.kind in "biufc":
            return ["scalar", *self.array(np.asarray(value))]
        torch = sys.modules.get("torch")
        if torch and isinstance(value, torch.Tensor):
            dense = value.to_dense()
            array = (dense.float() if dense.dtype is torch.bfloat16 else dense).numpy(force=True)
            return ["tensor", value.requires_grad, *self.array(array)]
        scalar = _plain_scalar(value)
        if scalar is not None:
            return self.node(scalar)
        container = _plain_container(value)
        if container is None:
            return self.port.export(value)
        copy = self.node(container)
        return copy if isinstance(value, abc.Iterator) else self.port.export_original(value, copy)

    def array(self, array: np.ndarray[Any, Any]) -> list[Node]:
        if self.size + array.nbytes > MAX_MESSAGE_BYTES or not _sane_shape(array.shape):
            raise TooLarge
        if (name := _NAMES.get(array.dtype)) is None:
            if not _TEXT_DTYPE.fullmatch(array.dtype.str):
                array = array.astype({"c": "<c16", "U": "<U9999", "f": "<f8"}.get(array.dtype.kind, "<i8"))
            name = array.dtype.str
        self.buffer(array.ravel().view(np.uint8).data)  # Not a copy: the final join makes the only one.
        return [name, array.shape]

    def buffer(self, data: bytes | memoryview) -> int:
        self.size += len(data)
        if self.size > MAX_MESSAGE_BYTES:
            raise TooLarge
        self.buffers.append(data)
        return len(data)


def _plain_scalar(value: Any) -> str | int | float | None:
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    return float(value) if isinstance(value, numbers.Real | decimal.Decimal) else None


def _plain_container(value: Any) -> Any:
    """The built-in container or plain array that holds the same contents, if there is one."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.Series | pandas.DataFrame | pandas.Index):
        return value.to_numpy()
    if isinstance(value, np.ndarray):
        array = np.asarray(value)
        if array.size > MAX_ITEMS and array.dtype.kind not in "biufcU":
            raise TooLarge
        return array if array.dtype.kind in "biufcU" else array.tolist()
    if isinstance(value, abc.Mapping):
        return dict(value)
    for kind in _SEQUENCES:
        if isinstance(value, kind):
            return kind(value)
    return list(itertools.islice(value, MAX_ITEMS + 1)) if isinstance(value, _LAZY_SEQUENCES) else None


def _sane_shape(shape: abc.Sequence[int]) -> bool:
    # An empty array costs nothing to send, but shape (10**12, 0) costs a check dearly to loop over.
    return len(shape) <= 32 and math.prod(filter(None, shape)) <= MAX_MESSAGE_BYTES


class _Unpacker:
    def __init__(self, buffers: memoryview, port: Port) -> None:
        self.buffers = buffers
        self.port = port
        self.items = 0

    def value(self, node: Node, depth: int) -> Any:
        self.items += 1
        if self.items > MAX_ITEMS or depth > MAX_DEPTH or type(node) is dict:
            raise ValueError("too large, or not a node")
        if type(node) is not list:
            return node
        tag, *rest = node
        match tag:
            case "array":
                return self.array(*rest)
            case "list" | "tuple" | "set" | "frozenset" | "dict":
                return _build(tag, [self.value(item, depth + 1) for item in rest])
            case "scalar":
                return self.array(*rest)[()]
            case "tensor":
                return self.tensor(*rest)
            case "float":
                return float(*rest)
            case "int" if len(rest[0]) <= _MAX_INTEGER_BITS // 4 + 3:
                return int(rest[0], 16)
            case "complex":
                return complex(*rest)
            case "bytes":
                return bytes(self.take(*rest))
            case "text":
                return str(self.take(*rest), "utf-8", "surrogatepass")
            case "original":
                return self.port.resolve_original(rest[0], self.value(rest[1], depth + 1))
        return self.port.resolve(tag, *rest)

    def array(self, dtype: str, shape: list[int]) -> np.ndarray[Any, Any]:
        counts = type(shape) is list and {int}.issuperset(map(type, shape)) and min(shape, default=0) >= 0
        if not (counts and _sane_shape(shape) and (dtype in _DTYPES or _TEXT_DTYPE.fullmatch(dtype))):
            raise ValueError("not a plain array")
        kind = _DTYPES[dtype] if dtype in _DTYPES else np.dtype(dtype)
        data = self.take(math.prod(shape) * kind.itemsize)
        if kind.kind == "U" and np.frombuffer(data, "<u4").max(initial=0) > sys.maxunicode:
            raise ValueError("not text")
        return np.frombuffer(data, kind).reshape(shape).copy()

    def tensor(self, requires_grad: bool, dtype: str, shape: list[int]) -> Any:
        array, torch = self.array(dtype, shape), sys.modules.get("torch")
        if torch is None:
            return array
        tensor = torch.from_numpy(array)
        return tensor.requires_grad_() if requires_grad and self.port.keeps_requires_grad else tensor

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self.buffers):
            raise ValueError("data is missing")
        data, self.buffers = self.buffers[:size], self.buffers[size:]
        return data


def _build(tag: str, items: list[Any]) -> Any:
    # Comprehensions, so that the check's timer can interrupt a flood of keys with equal hashes.
    if tag == "dict":
        return {items[index]: items[index + 1] for index in range(0, len(items), 2)}
    if tag in ("set", "frozenset"):
        members = {item for item in items}  # noqa: C416
        return members if tag == "set" else frozenset(members)
    return items if tag == "list" else tuple(items)
