from typing import Any

import numpy as np
from _cells import batch, named

from grader.questions import Mistake, Number, follow

FLOW = "prod(1 - u + u * (1 - tanh(w * [forward[0], forward[1]] + drive) ** 2) * w)"


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "cells": rng.choice([-1.0, -0.5, 0.5, 1.0], (2, 4)),
        "x": rng.choice([-2.0, -1.0, -0.5, 0.5, 1.0, 2.0], 3, replace=False),
        "v": rng.choice([-2.0, -1.5, 1.5, 2.0], 2, replace=False),
    }


def solve(reference: Any, cells: np.ndarray, x: np.ndarray, v: np.ndarray) -> dict[str, Any]:
    def run(cell: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        """The states, gates and candidates, in the order of reading."""
        w_u, b_u, w_h, w_x = cell
        weights, states = named(np.array([[0, w_u, b_u], [w_h, w_x, 0]]), "ug"), [0.0]
        for each in inputs:
            states.append(reference.gated_cell(batch(each), batch(states[-1]), weights).item())
        gates, candidates = 1 / (1 + np.exp(-w_u * inputs - b_u)), np.tanh(w_h * np.array(states[:-1]) + w_x * inputs)
        return np.array([states[1:], gates, candidates])

    (forward, as_read), u, g = np.stack([run(cells[0], x), run(cells[1], x[::-1])], axis=1)
    backward, (w_h, w_x) = as_read[::-1], cells[0, 2:]
    direct, indirect = 1 - u[0, 1:], u[0, 1:] * (1 - g[0, 1:] ** 2) * w_h
    gate_reversed = run(cells[0] * [-1, -1, 1, 1], x)[0]
    unaligned = "The backward cell's first state belongs to the last position."
    return {
        "forward": Number(
            forward,
            tolerance=0.002,
            mistakes=[Mistake("update-gate-reversed", gate_reversed, "Here a gate of 1 takes the candidate.")],
        ),
        "backward": Number(
            backward,
            tolerance=0.002,
            mistakes=[
                Mistake("not-realigned", as_read, unaligned),
                Mistake("read-forwards", run(cells[1], x)[0], "The backward cell begins with the last input."),
            ],
        ),
        "tags": Number(
            v @ [forward, backward],
            places=2,
            follows=follow("v @ [forward, backward]", v=v),
            mistakes=[Mistake("not-realigned", v @ [forward, as_read], unaligned)],
        ),
        "summary": Number(
            np.array([forward[-1], backward[0]]),
            tolerance=0.002,
            follows=follow("[forward[2], backward[0]]"),
            mistakes=[
                Mistake(
                    "summary-from-last-position",
                    [forward[-1], backward[-1]],
                    "At the last position, the backward cell has read a single input.",
                )
            ],
        ),
        "flow": Number(
            (direct + indirect).prod(),
            tolerance=0.002,
            follows=follow(FLOW, u=u[0, 1:], w=w_h, drive=w_x * x[1:]),
            mistakes=[
                Mistake("direct-path-only", direct.prod(), "The old state also feeds the candidate."),
                Mistake("steps-added", (direct + indirect).sum(), "Along a chain of steps, derivatives multiply."),
            ],
        ),
        "u": u,
        "g": g,
        "factors": direct + indirect,
    }
