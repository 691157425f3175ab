from typing import Any

import numpy as np
from _cells import IS_CANDIDATE, LAYERS, batch, draw_step, lstm_step

from grader.questions import Mistake, Number, follow

BIASES = (
    "[total * c, total * gates[2], total * gates[1], dh * tanh(cell)]"
    " * where(is_candidate, 1 - gates ** 2, gates * (1 - gates))"
)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return draw_step(rng) | {"dh": float(rng.choice([-2, -1.5, 1.5, 2])), "dc": float(rng.choice([-1, -0.5, 0.5, 1]))}


def solve(reference: Any, rows: np.ndarray, x: float, h: float, c: float, dh: float, dc: float) -> dict[str, Any]:
    step = lstm_step(reference, rows, x, h, c)
    found = reference.lstm_cell_backward(batch(dh), batch(dc), step["cache"])
    gates, squashed = step["gates"].value, np.tanh(step["cell"].value)
    f, _, _, o = gates
    biases, total = np.array([found[f"b_{layer}"].item() for layer in LAYERS]), found["c"].item() / f
    unsloped = biases / np.where(IS_CANDIDATE, 1 - gates**2, gates * (1 - gates))
    twice = "The new cell state is used twice, and the gradients of its two uses add up."
    return {
        "gates": step["gates"],
        "cell": step["cell"],
        "total": Number(
            total,
            tolerance=0.005,
            follows=follow("dc + dh * gates[3] * (1 - tanh(cell) ** 2)", dc=dc, dh=dh),
            mistakes=[
                *(Mistake("one-path-only", one, twice) for one in (dc, total - dc)),
                Mistake("slope-left-out", dc + dh * o, "A tanh lies between the cell state and the hidden state."),
            ],
        ),
        "biases": Number(
            biases,
            tolerance=0.005,
            follows=follow(BIASES, c=c, dh=dh, is_candidate=IS_CANDIDATE),
            mistakes=[
                Mistake("slope-left-out", unsloped, "A bias acts before the activation, so its slope is a factor."),
                Mistake(
                    "sigmoid-slope", unsloped * gates * (1 - gates), "The candidate's activation is not a sigmoid."
                ),
            ],
        ),
        "old_cell": Number(
            found["c"].item(),
            tolerance=0.005,
            follows=follow("total * gates[0]"),
            mistakes=[Mistake("one-path-only", dc * f, twice)],
        ),
        "old_hidden": Number(
            found["h"].item(),
            places=2,
            tolerance=0.012,
            follows=follow("biases @ w", w=rows[:, 0]),
            mistakes=[Mistake("input-weights", found["x"].item(), "Use the weights that multiplied the hidden state.")],
        ),
        "a": step["a"],
        "squashed": squashed,
    }
