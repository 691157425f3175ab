"""Checking a backward pass against finite differences of a forward pass."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from grader.checks.compare import Array, as_numbers, compare_arrays
from grader.checks.failures import Mismatch


def assert_gradient(
    forward: Callable[..., Any],
    backward: Callable[..., Any],
    inputs: Mapping[str, Any],
    rng: np.random.Generator,
    *,
    step: float = 1e-5,
    rtol: float = 1e-4,
) -> None:
    """Assert that `backward(upstream, **inputs)` is the gradient of `sum(upstream * forward(**inputs))`.

    `upstream` is random, and shaped like the output (a tuple for a tuple), since ones would hide a gradient that is
    summed over the wrong axis. `backward` returns a gradient per input: by name, in order, or bare if there is one.
    """
    torch = sys.modules.get("torch")
    tensors = torch is not None and any(isinstance(value, torch.Tensor) for value in inputs.values())
    point = {name: as_numbers(value, name).astype(float) for name, value in inputs.items()}

    def copy(array: Array) -> Any:
        return torch.tensor(array) if torch and tensors else array.copy()

    def arguments() -> dict[str, Any]:
        return {name: copy(array) for name, array in point.items()}

    def as_arrays(output: Any) -> list[Array]:
        return [as_numbers(item, "the output") for item in (output if isinstance(output, tuple) else [output])]

    output = forward(**arguments())
    upstream = [np.asarray(rng.normal(size=array.shape)) for array in as_arrays(output)]
    copies = tuple(copy(array) for array in upstream)
    gradients = _by_name(backward(copies if isinstance(output, tuple) else copies[0], **arguments()), list(point))

    def objective() -> float:
        outputs = as_arrays(forward(**arguments()))
        return float(sum(np.vdot(weights, array) for weights, array in zip(upstream, outputs, strict=True)))

    for name, array in point.items():
        label = f"the gradient for `{name}`"
        got = as_numbers(gradients.get(name), label)
        try:
            compare_arrays(got, _central_differences(objective, array, step), rtol, None, label)
        except Mismatch as mismatch:
            if mismatch.stage == "values":
                mismatch.stage = "gradient"
                mismatch.args = (f"{mismatch} The expected value comes from finite differences.",)
            raise


def _by_name(gradients: Any, names: list[str]) -> Mapping[str, Any]:
    if isinstance(gradients, Mapping):
        return gradients
    if len(names) == 1:
        return {names[0]: gradients[0] if isinstance(gradients, tuple) and len(gradients) == 1 else gradients}
    if not isinstance(gradients, list | tuple) or len(gradients) != len(names):
        raise Mismatch("type", f"Expected {len(names)} gradients, for {', '.join(names)}.")
    return dict(zip(names, gradients, strict=True))


def _central_differences(objective: Callable[[], float], array: Array, step: float) -> Array:
    """Nudge each entry of `array`, which `objective` reads, and put it back."""
    slopes = np.empty_like(array)
    for index in np.ndindex(array.shape):
        centre = array[index]
        array[index] = centre + step
        above = objective()
        array[index] = centre - step
        below = objective()
        array[index] = centre
        # A difference in the last bits is rounding, and must not set the scale of the tolerance.
        flat = abs(above - below) < 1e-14 * abs(above)
        slopes[index] = 0 if flat else (above - below) / (2 * step)
    return slopes
