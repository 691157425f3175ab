"""Recognising how a wrong array relates to the right one, with no knowledge of the assignment."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from grader.checks.compare import Array, close
from grader.checks.failures import Mismatch

_MAX_ENTRIES = 1_000_000
_EXP_OVERFLOWS = 88  # In float32. In float64 it is 709.
_FACTORS = {
    2: "2",
    math.log(2): "ln 2, the ratio of a natural logarithm to one in bits",
    math.log(10): "ln 10, the ratio of a natural logarithm to one in base 10",
    100: "100, the ratio of a percentage to a fraction",
}


def explain(mismatch: Mismatch, inputs: Sequence[Array]) -> str:
    """One sentence, or nothing. `inputs` are the arrays that the student's code was last given."""
    got, want = mismatch.got, mismatch.want
    if got is None or "c" in (got.dtype.kind, want.dtype.kind) or not 0 < got.size == want.size <= _MAX_ENTRIES:
        return ""
    got, want = got.astype(float), want.astype(float)
    with np.errstate(all="ignore"):
        if mismatch.stage == "finite":
            return _not_finite(got, inputs)
        patterns = _transposes(got, want)
        if got.shape == want.shape:
            progress = _first_wrong_slice(mismatch.wrong, mismatch.axes)
            patterns = itertools.chain(patterns, _arithmetic(got, want, inputs), _reorderings(got, want), progress)
        return next(patterns, "")


def _not_finite(got: Array, inputs: Sequence[Array]) -> str:
    largest = max((float(np.abs(array[np.isfinite(array)]).max(initial=0)) for array in inputs), default=0)
    if largest > _EXP_OVERFLOWS:
        return f"The inputs reach {largest:.3g}, so this may be an overflow, as in the exponential of a large number."
    if np.isinf(got).any():
        return "Infinity comes from an overflow, a division by zero or the logarithm of zero."
    return "NaN comes from 0/0, an earlier overflow, or the root or logarithm of a negative number."


def _transposes(got: Array, want: Array) -> Iterator[str]:
    if got.ndim == want.ndim and _varied(want, 3):
        for first, second in itertools.combinations(range(min(want.ndim, 5)), 2):
            if close(got, want.swapaxes(first, second)):
                swapped = "transposed" if want.ndim == 2 else f"with axes {first} and {second} swapped"
                yield f"Your result is the expected one, {swapped}."


def _arithmetic(got: Array, want: Array, inputs: Sequence[Array]) -> Iterator[str]:
    varied = _varied(want[want != 0], 2)
    # Any two single numbers have a ratio, and small whole numbers have a neat one by chance.
    telling = varied or bool(np.abs(want * 4 - np.round(want * 4)).max() > 1e-3)
    factor = float(np.vdot(got, want) / np.vdot(want, want))
    if factor and abs(abs(factor) - 1) > 1e-3 and close(got, factor * want):
        name = _name_factor(abs(factor), {length for array in [want, *inputs] for length in (*array.shape, array.size)})
        if varied or (name and telling):
            sign = ", with the opposite sign" if factor < 0 else ""
            yield f"Your result is the expected one {name or f'times {abs(factor):.4g}'}{sign}."
    if telling and close(got, -want):
        yield "Your result is the expected one with the opposite sign."
    offset = float(np.mean(got - want))
    if varied and offset and close(got - want, np.full(want.shape, offset), 1e-3):
        yield f"Every entry is too {'high' if offset > 0 else 'low'} by the same amount, {abs(offset):.4g}."


def _name_factor(factor: float, sizes: set[int]) -> str:
    known: dict[float, str] = {}
    for size in sorted(size for size in sizes if size > 2):
        known[math.sqrt(size)] = f"the square root of {size}, which is a size of the data"
        known[size / (size - 1)] = f"{size}/{size - 1}, which is n/(n - 1) for a size n of the data"
        known[2 * size] = f"{2 * size}, which is twice a size of the data"
    known |= {size: f"{size}, which is a size of the data: look at sums and means" for size in sizes if size > 2}
    for value, name in (known | _FACTORS).items():
        if math.isclose(factor, value, rel_tol=1e-5):
            return f"times {name}"
        if math.isclose(factor * value, 1, rel_tol=1e-5):
            return f"divided by {name}"
    return ""


def _reorderings(got: Array, want: Array) -> Iterator[str]:
    for axis in range(want.ndim):
        along = f" along axis {axis}" if want.ndim > 1 else ""
        yours, right = np.moveaxis(got, axis, 0), np.moveaxis(want, axis, 0)
        if _varied(right, 3) and close(yours, right[::-1]):
            yield f"Your result is the expected one in reverse order{along}."
        if len(right) > 2 and _varied(right[:-1], 3) and close(yours[1:], right[:-1]):
            yield f"Your result is shifted by one{along}: at index k it has what belongs at k - 1."
        if len(right) > 2 and _varied(right[1:], 3) and close(yours[:-1], right[1:]):
            yield f"Your result is shifted by one{along}: at index k it has what belongs at k + 1."


def _first_wrong_slice(wrong: Array, axes: Sequence[str]) -> Iterator[str]:
    """An error in a recurrence spoils every step from some point on."""
    for axis, length in enumerate(wrong.shape):
        named = axis < len(axes)
        spoiled = np.moveaxis(wrong, axis, 0).reshape(length, -1).sum(axis=1) > 0
        if spoiled.all() or not (named or (wrong.ndim > 1 and length > 2)):
            continue
        noun, along = (axes[axis], "") if named else ("index", f" along axis {axis}")
        first, last = np.flatnonzero(spoiled)[[0, -1]]
        if spoiled[first:].all():
            yield f"The first wrong {noun}{along} is number {first}, counting from 0. All before it are right."
        elif spoiled[: last + 1].all():
            yield f"The last wrong {noun}{along} is number {last}, counting from 0. All after it are right."


def _varied(array: Array, distinct: int) -> bool:
    """Whether there are enough different values for a pattern to be more than chance."""
    return len(np.unique(array)) >= distinct
