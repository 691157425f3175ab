from typing import Any

import numpy as np
from _arrows import arrows

from grader.questions import Choice, Mistake, Number, follow, require

INPUTS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
DIAGONALS = np.array([1, -1, -1, 1])  # Its product with the outputs is 2 or -2 for XOR and its negation alone.


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # Each hidden unit cuts off one corner of the square. Opposite corners allow XOR.
    first = rng.integers(4)
    corners = INPUTS[[first, first ^ rng.choice([1, 2, 3], p=[0.1, 0.1, 0.8])]].T
    W = rng.integers(1, 4, size=(2, 2)) * (2.0 * corners - 1)
    b = 0.5 - (W * corners).sum(axis=0)
    signs = rng.choice([-1, 1], 2)
    v = rng.choice([-4.0, -3.0, -2.0, 2.0, 3.0, 4.0], 2, replace=False)
    return {"W": W * signs, "b": b * signs, "v": v, "c": rng.integers(-4, 4) + 0.5, "edges": arrows(W * signs, v)}


def solve(reference: Any, W: np.ndarray, b: np.ndarray, v: np.ndarray, c: float) -> dict[str, Any]:
    sums, _ = reference.layer_forward(INPUTS, W, b, "identity")
    hidden = (sums >= 0).astype(int)
    incoming = hidden @ v
    outputs = (incoming + c >= 0).astype(int)
    require(0 < outputs.sum() < 4)
    is_xor = abs(DIAGONALS @ outputs) == 2
    require(is_xor or v.prod() > 0)  # Thins out the separable networks, which would be most of them.
    return {
        "hidden": Number(
            hidden,
            places=0,
            mistakes=[Mistake("no-bias", sums - b > -0.5, "You have left the biases out of the weighted sums.")],
        ),
        "outputs": Number(outputs, places=0, follows=follow("hidden @ v + c >= 0", v=v, c=c)),
        "single": Choice(
            ["Yes", "No"],
            "No" if is_xor else "Yes",
            shuffle=False,
            follows=follow("abs(diagonals @ outputs) > 1.5", diagonals=DIAGONALS),
        ),
        "bias": Number(
            -incoming.min(),
            places=1,
            follows=follow("-min(hidden @ v)", v=v),
            mistakes=[
                Mistake("easiest-input", -incoming.max(), "That turns the output on for some inputs, but not for all.")
            ],
        ),
        "inputs": INPUTS,
        "sums": sums,
        "incoming": incoming,
    }
