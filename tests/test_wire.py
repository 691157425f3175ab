import collections
import contextlib
import json
import struct

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.checks import Mismatch
from grader.sandbox import wire
from grader.sandbox.host import Host
from grader.sandbox.remote import Handle, Remote

SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.complex_numbers() | st.binary()
KEYS = st.integers() | st.text(st.characters())
VALUES = st.recursive(
    SCALARS | KEYS,
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)
DTYPES = arrays.boolean_dtypes() | arrays.integer_dtypes() | arrays.floating_dtypes() | arrays.complex_number_dtypes()


def host():
    return Host({}.__getitem__, None, None)


def received(value):
    return wire.unpack(wire.pack(value, host()), Remote())


def message(tree, buffers=b""):
    text = json.dumps(tree).encode()
    return struct.pack("<I", len(text)) + text + buffers


@given(VALUES)
def test_plain_values_arrive_unchanged(value):
    assert repr(received(value)) == repr(value)


@given(arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, min_side=0)))
def test_arrays_arrive_unchanged_and_writable(array):
    copy = received(array.T)
    assert copy.shape == array.T.shape and copy.flags.writeable
    np.testing.assert_array_equal(copy, array.T)


def test_a_tensor_keeps_requires_grad_only_towards_a_solution():
    tensor = torch.ones(2, dtype=torch.float64, requires_grad=True)
    back = received(tensor * 2)
    assert back.tolist() == [2, 2] and back.dtype is torch.float64 and not back.requires_grad
    assert wire.unpack(wire.pack(tensor, Remote()), host()).requires_grad


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (range(2), [0, 1]),
        (zip("a", [1], strict=True), [("a", 1)]),
        ({1: 2}.values(), [2]),
        (collections.Counter("aa"), {"a": 2}),
        (np.array([1, None]), [1, None]),
        (pd.Series([1.0, 2.0]), np.array([1.0, 2.0])),
        (np.array(["a", "bc"]), np.array(["a", "bc"])),
        (np.float32(2), np.float32(2)),
        ({1}, {1}),
    ],
)
def test_other_containers_arrive_plain(value, plain):
    assert repr(received(value)) == repr(plain)


def test_a_cache_of_any_layout_goes_back_as_it_was():
    cycle = []
    cycle.append(cycle)
    named, opaque = collections.namedtuple("Cache", "x")(1), object()
    owner, remote = host(), Remote()
    there = wire.unpack(wire.pack([named, opaque, cycle], owner), remote)
    assert there[0] == (1,) and type(there[1]) is Handle
    back = wire.unpack(wire.pack(there, remote), owner)
    assert back[0] is named and back[1] is opaque and back[2][0] is cycle


def test_a_deep_structure_stays_behind_a_handle():
    tree = []
    for _ in range(500):
        tree = [tree]
    copy = received(tree)
    for _ in range(wire.MAX_DEPTH):
        (copy,) = copy
    assert type(copy) is Handle


@pytest.mark.parametrize(
    "use", [bool, float, len, list, abs, np.asarray, lambda h: h - 1, lambda h: h == 1, lambda h: np.ones(2) - h]
)
def test_a_handle_refuses_operators_and_remembers_it(use):
    handle = received(object())
    with pytest.raises(Mismatch):
        use(handle)
    assert isinstance(handle._remote.fatal, Mismatch)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        message({"a": 1}),
        message([]),
        message(["array", "|O", [1]], bytes(8)),
        message(["array", "<f8", [2]], bytes(8)),
        message(["array", "<f8", [-1]], bytes(8)),
        message(["array", "<f8", [10**12, 0]]),
        message(["list", ["array", "<f8", [1]], ["array", "<f8", [1]]], bytes(8)),
        message(["array", "<U1", [1]], b"\x7f" * 4),
        message(["dict", ["list"], 1]),
        message(["name", "secret"]),
        message(["int", "f" * 5000]),
        message(["callback", 0]),
        message(["list", *[0] * wire.MAX_ITEMS]),
    ],
    ids=range(14),
)
def test_forged_messages_are_refused(data):
    with pytest.raises(wire.Malformed):
        wire.unpack(data, Remote())


TAGS = [
    "array",
    "scalar",
    "tensor",
    "list",
    "dict",
    "set",
    "float",
    "int",
    "complex",
    "bytes",
    "text",
    "original",
    "handle",
    "<f8",
    "<U1",
    "|b1",
]
TREES = st.recursive(st.sampled_from(TAGS) | st.integers(-2, 9) | st.floats(0, 2) | st.none(), st.lists, max_leaves=10)


@given(st.sampled_from(TAGS), st.lists(TREES, max_size=4), st.binary(max_size=40))
def test_any_message_is_malformed_or_a_value_that_can_be_sent_back(tag, rest, buffers):
    remote = Remote()
    with contextlib.suppress(wire.Malformed):
        assert wire.pack(wire.unpack(message([tag, *rest], buffers), remote), remote)
