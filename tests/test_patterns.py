import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.checks import Mismatch, assert_close
from grader.checks.patterns import explain

RNG = np.random.default_rng(0)
V, SQUARE, STEPS = RNG.normal(size=6), RNG.normal(size=(4, 4)), RNG.normal(size=(2, 5, 3))
INPUT = np.ones((17, 3))


def said(got, want, inputs=(INPUT,), **options):
    with pytest.raises(Mismatch) as caught:
        assert_close(got, want, **options)
    return explain(caught.value, inputs)


def spoiled(array, where):
    copy = array.copy()
    copy[where] += RNG.uniform(1, 2, size=copy[where].shape)
    return copy


@pytest.mark.parametrize(
    ("got", "want", "words"),
    [
        (V * 17, V, "times 17, which is a size"),
        (3.7 / 17, 3.7, "divided by 17, which is a size"),
        ((V / 2).astype(np.float32), V, "divided by 2."),
        (0.8113 * np.log(2), 0.8113, "times ln 2"),
        (V * 17 / 16, V, "n/(n - 1)"),
        (V * 1.37, V, "times 1.37."),
        (V * -2, V, "times 2, with the opposite sign"),
        (-V, V, "one with the opposite sign"),
        (V - 0.25, V, "too low by the same amount, 0.25"),
        (SQUARE.T, SQUARE, "transposed"),
        (SQUARE[:3].T, SQUARE[:3], "transposed"),
        (STEPS.swapaxes(0, 1), STEPS, "axes 0 and 1 swapped"),
        (V[::-1], V, "reverse order."),
        (STEPS[:, ::-1], STEPS, "reverse order along axis 1"),
        (np.r_[0, V[:-1]], V, "belongs at k - 1"),
        (np.roll(STEPS, -1, axis=1), STEPS, "along axis 1: at index k it has what belongs at k + 1"),
        (np.r_[np.inf, V[1:]], V, "overflow"),
        (spoiled(STEPS, np.s_[:, 3:]), STEPS, "first wrong index along axis 1 is number 3"),
        (spoiled(STEPS, np.s_[:, :2]), STEPS, "last wrong index along axis 1 is number 1"),
    ],
)
def test_patterns_are_named(got, want, words):
    assert words in said(got, want)


def test_nan_from_large_inputs_is_put_down_to_overflow():
    assert "inputs reach 1e+03" in said([np.nan], [1.0], [np.array([-1000.0, np.inf])])


def test_named_axes_give_the_first_wrong_step_or_layer():
    assert "first wrong time step is number 1" in said(spoiled(STEPS, np.s_[:, 1:]), STEPS, axes=("row", "time step"))
    with pytest.raises(Mismatch, match=r"layer \[1\] of the result"):
        assert_close([V, 2 * SQUARE, 2 * V], [V, SQUARE, V], axes=("layer",))


@pytest.mark.parametrize(
    ("got", "want"), [(4, 2), (1.0, -1.0), (5.31, 3.7), (np.zeros(6), V), ([1, 0], [0, 1]), (np.ones(4), np.zeros(4))]
)
def test_what_could_be_chance_is_not_named(got, want):
    assert said(got, want) == ""


@given(st.integers(0, 2**32), st.lists(st.integers(2, 5), max_size=3))
def test_an_unrelated_answer_has_no_pattern(seed, shape):
    rng = np.random.default_rng(seed)
    assert said(rng.normal(size=shape), rng.normal(size=shape)) == ""
