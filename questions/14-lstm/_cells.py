"""The reference's LSTM cell and attention for one example, on NumPy values.

A cell has one unit. Its weights are a table with a row for each of f, i, g and o: those for [h, x], and then the bias.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from grader.questions import Mistake, Number, follow

LAYERS = "figo"
IS_CANDIDATE = np.array([layer == "g" for layer in LAYERS])


def batch(values: Any) -> Tensor:
    """A batch of one, in float64: in float32 the search for ties would find rounding errors."""
    return torch.from_numpy(np.array([np.atleast_1d(values)], float))


def named(rows: np.ndarray, layers: str = LAYERS) -> dict[str, Tensor]:
    weights = {f"W_{layer}": batch(row[:-1]) for layer, row in zip(layers, rows, strict=True)}
    return weights | {f"b_{layer}": batch(row[-1])[0] for layer, row in zip(layers, rows, strict=True)}


def draw_step(rng: np.random.Generator) -> dict[str, Any]:
    c = float(rng.choice([-2, -1.5, -1, 1, 1.5, 2]))
    h = np.sign(c) * rng.choice([0.2, 0.4, 0.5, 0.6])  # A state that an earlier step could have left.
    rows = rng.choice([-1.0, -0.5, 0.5, 1.0, 1.5], (4, 3))
    return {"rows": rows, "h": h, "c": c, "x": float(rng.choice([-1, -0.5, 0.5, 1]))}


def lstm_step(reference: Any, rows: np.ndarray, x: Any, h: float, c: float) -> dict[str, Any]:
    """The parts `gates`, `cell` and `hidden`, with the pre-activations `a` and the reference's `cache`."""
    hidden, cell, cache = reference.lstm_cell_forward(batch(x), batch(h), batch(c), named(rows))
    f, i, g, o = gates = np.array([gate.item() for gate in cache[2:6]])
    hidden, cell, a = hidden.item(), cell.item(), rows @ np.hstack([h, x, 1])
    sigmoids = 1 / (1 + np.exp(-a))
    return {
        "gates": Number(
            gates,
            tolerance=0.002,
            mistakes=[
                Mistake("sigmoid-candidate", sigmoids, "The candidate is content, not a gate. It may be negative."),
                Mistake("no-activation", a, "These are the pre-activations. Each still needs its activation."),
            ],
        ),
        "cell": Number(
            cell,
            tolerance=0.004,
            follows=follow("gates[0] * c + gates[1] * gates[2]", c=c),
            mistakes=[
                Mistake("forget-and-input-swapped", i * c + f * g, "Which gate acts on the old cell state?"),
                Mistake("forget-gate-reversed", (1 - f) * c + i * g, "A forget gate of 1 keeps everything."),
            ],
        ),
        "hidden": Number(
            hidden,
            tolerance=0.004,
            follows=follow("gates[3] * tanh(cell)"),
            mistakes=[
                Mistake("cell-not-squashed", o * cell, "The cell state passes through an activation on its way out."),
                Mistake("output-from-old-cell-state", o * np.tanh(c), "Use the cell state after this step's update."),
            ],
        ),
        "a": a,
        "cache": cache,
    }


def attend(reference: Any, query: Any, keys: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The context and the weights."""
    context, alpha = reference.attention(batch(query), batch(keys), batch(values))
    return context[0].numpy(), alpha[0].numpy()
