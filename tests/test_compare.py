import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from grader.checks import Mismatch, assert_close
from grader.checks.notes import take_notes

VECTOR = np.array([1.5, -2.25, 3.1])
MATRIX = np.arange(6.0).reshape(2, 3)


@pytest.mark.parametrize(
    ("got", "want"),
    [
        (VECTOR.tolist(), VECTOR),
        (tuple(VECTOR), VECTOR),
        (VECTOR.astype(np.float32), VECTOR),
        (torch.tensor(VECTOR, dtype=torch.float32, requires_grad=True), VECTOR),
        (VECTOR, torch.tensor(VECTOR)),
        (list(torch.tensor(VECTOR, requires_grad=True)), VECTOR),
        (np.float32(0.1), 0.1),
        (torch.tensor(0.1), 0.1),
        ([1.0, 0.0], np.array([1, 0])),
        ([True, False], np.array([1, 0])),
        (VECTOR + 0j, VECTOR),
        ([-np.inf, 1], np.array([-np.inf, 1])),
        (3e-8, 1e-17),
        ([1, 1e-8], np.array([1, 0.0])),
        ([VECTOR, 2], (VECTOR, 2.0)),
        (MATRIX, [MATRIX[0], MATRIX[1]]),
        ({"a": [1, 2]}, {"a": np.array([1.0, 2.0])}),
        (["a", "b"], np.array(["a", "b"])),
        ([], np.empty(0)),
    ],
)
def test_right_numbers_pass_without_a_note(got, want):
    take_notes()
    assert_close(got, want)
    assert take_notes() == []


@pytest.mark.parametrize(("got", "want"), [(VECTOR[:, None], VECTOR), (VECTOR[None], VECTOR), ([[2.0]], 2.0)])
def test_a_row_or_column_passes_with_a_note(got, want):
    take_notes()
    assert_close(got, want)
    (note,) = take_notes()
    assert str(np.shape(got)) in note


@pytest.mark.parametrize(
    ("got", "want", "stage", "words"),
    [
        (None, VECTOR, "present", "return"),
        ({"a": 1}, {"a": 1, "b": 2}, "present", "'b'"),
        ("1.0", 1.0, "type", "'1.0'"),
        ([1, None, 3], VECTOR, "type", "None, int"),
        (object(), 1.0, "type", "object"),
        (1.0, (1.0, 1.0), "type", "2 items"),
        (1.0, np.ones(3), "shape", "shape (3,) for the result, got a single number"),
        (np.ones(3), 1.0, "shape", "got shape (3,)"),
        (np.ones((1, 3)), np.ones((2, 3)), "shape", "(2, 3)"),
        (MATRIX.T, MATRIX, "shape", "(3, 2)"),
        (MATRIX, MATRIX.ravel(), "shape", "(6,)"),
        ([], VECTOR, "shape", "(0,)"),
        ([[1, 2], [3]], MATRIX, "shape", "different lengths"),
        ({"a": 1, "c": 1}, {"a": 1}, "shape", "'c'"),
        ([1.5, np.nan, 3.1], VECTOR, "finite", "entry [1], got nan but expected -2.25"),
        (np.nan, np.nan, "finite", "nan"),
        (np.inf, 1.0, "finite", "inf"),
        (np.inf, -np.inf, "finite", "-inf"),
        (1e300, np.inf, "values", "expected inf"),
        (MATRIX + np.eye(2, 3, 2), MATRIX, "values", "entry [0, 2], got 3 but expected 2"),
        (VECTOR * 1.0001, VECTOR, "values", "3 of 3"),
        (VECTOR.astype(np.float16), VECTOR, "values", "entry [2]"),
        (VECTOR + 1j, VECTOR, "values", "entry [0]"),
        (0.0, 1e-9, "values", "1e-09"),
        ([1.01, 2, 1e9], np.array([1, 2, 1e9]), "values", "entry [0]"),
        ([1.01, 1e9], np.array([1, 1e9]), "values", "entry [0]"),
        (1_000_001, 1_000_000, "values", "1000001"),
        (1_000_001.0, 1_000_000, "values", "1000001"),
        (np.uint8(255), -1, "values", "255"),
        ((VECTOR, 3), (VECTOR, 2.0), "values", "item [1] of the result"),
        ("b", "a", "values", "'a'"),
    ],
)
def test_the_first_failing_stage_is_named(got, want, stage, words):
    with pytest.raises(Mismatch) as caught:
        assert_close(got, want)
    assert caught.value.stage == stage
    assert words in str(caught.value)


def test_the_check_can_set_the_tolerance():
    assert_close(1.05, 1.0, rtol=0, atol=0.06)
    assert_close(103, 100, atol=5)
    for got, want, tolerance in [(1.07, 1.0, 0.06), (0.0, 1e-30, 0), (106, 100, 5)]:
        with pytest.raises(Mismatch):
            assert_close(got, want, atol=tolerance)


@given(st.integers(0, 2**32), st.integers(-8, 8))
def test_float32_arithmetic_passes_and_a_slightly_wrong_formula_fails_at_any_scale(seed, exponent):
    rng = np.random.default_rng(seed)
    A, B = rng.normal(size=(12, 50)) * 10.0**exponent, rng.normal(size=(50, 7))
    assert_close(A.astype(np.float32) @ B.astype(np.float32), A @ B)
    with pytest.raises(Mismatch):
        assert_close(A @ B * 1000 / 999, A @ B)
