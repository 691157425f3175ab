from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

HALVES = (-1.0, -0.5, 0.5, 1.0)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    E = rng.choice([0.0, *HALVES], (3, 2))
    W_x, W_h = rng.choice(HALVES, (2, 2, 2))
    require(len(np.unique(E, axis=0)) == 3 and W_x[0, 1] != W_x[1, 0] and W_h[0, 1] != W_h[1, 0])
    feedback = {"W_h": W_h, "W_y": rng.choice(HALVES, (1, 2)), "W_r": rng.choice(HALVES, (2, 1))}
    return {"names": ["a", "b", "c"], "tokens": rng.permutation(3)[:2], "E": E, "W_x": W_x, **feedback}


def solve(
    reference: Any,
    tokens: np.ndarray,
    E: np.ndarray,
    W_x: np.ndarray,
    W_h: np.ndarray,
    W_y: np.ndarray,
    W_r: np.ndarray,
) -> dict[str, Any]:
    xs = reference.embed(tokens[None], E)
    weights = {"W_x": W_x, "W_h": W_h, "W_y": W_y, "W_r": W_r, "b_h": np.zeros(2), "b_y": np.zeros(1)}
    first, second = reference.elman_forward(xs, np.zeros((1, 2)), weights, "tanh")[0][0]
    y = reference.jordan_forward(xs, np.zeros((1, 1)), weights, "tanh")[0][0, 0, 0]
    driven = xs[0] @ W_x.T
    rows = "Each unit takes its weights from a row of the matrix, not from a column."
    forgot = Mistake("nothing-fed-back", np.tanh(driven[1]), "The second step also hears from the first.")
    return {
        "first": Number(
            first,
            mistakes=[
                Mistake("matrix-transposed", np.tanh(xs[0, 0] @ W_x), rows),
                Mistake("no-activation", driven[0], "The state is what comes out of the activation."),
            ],
        ),
        "second": Number(
            second,
            tolerance=0.002,
            follows=follow("tanh(a + W @ first)", a=driven[1], W=W_h),
            mistakes=[forgot, Mistake("matrix-transposed", np.tanh(driven[1] + first @ W_h), rows)],
        ),
        "jordan": Number(
            reference.activate(driven[1] + W_r[:, 0] * y, "tanh"),
            tolerance=0.002,
            follows=follow("tanh(a + W @ first)", a=driven[1], W=W_r @ W_y),
            mistakes=[forgot],
        ),
        "driven": driven,
        "y": y,
    }
