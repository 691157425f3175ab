from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require, smallest

VERDICTS = [
    "The line in training, and the line in validation",
    "The line in training, and the constant in validation",
    "The constant in training, and the line in validation",
    "The constant in training, and the constant in validation",
]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    gaps = rng.permutation([[1, 2], [2, 2], [2, 4], [1, 1]][rng.integers(4)])
    x = rng.integers(0, 3) + np.cumsum([0.0, *gaps])
    # The middle example lies off the line through the others by a whole number, which keeps the predictions short.
    y = rng.choice([-2, -1, 1, 2]) * x + [0, rng.choice([-3, -2, -1, 1, 2, 3]), 0]
    return {"x": x, "y": y - y.min() + rng.integers(0, 4)}


def solve(reference: Any, x: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    X, new_line = x[:, None], reference.LinearRegression
    others = ~np.eye(3, dtype=bool)
    predictions = np.array([new_line().fit(X[rows], y[rows]).predict(X[~rows])[0] for rows in others])
    # With no features, the model is its intercept alone.
    line, constant = (reference.leave_one_out(new_line, features, y) for features in (X, X[:, :0]))
    fitted = new_line().fit(X, y)
    require(max(line, constant) < 33 and abs(fitted.weights[0]) > 0.1)
    held_out = "The held-out example must play no part in the fit that predicts it."
    mean = "The validation error is a mean over the examples, not a total."
    return {
        "predictions": Number(
            predictions, places=2, mistakes=[Mistake("trained-on-held-out-rows", fitted.predict(X), held_out)]
        ),
        "line": Number(
            line,
            places=2,
            follows=follow("mean((predictions - y) ** 2)", y=y),
            mistakes=[Mistake("leave-one-out-total", 3 * line, mean)],
        ),
        "constant": Number(
            constant,
            places=2,
            mistakes=[
                Mistake("trained-on-held-out-rows", y.var(), held_out),
                Mistake("leave-one-out-total", 3 * constant, mean),
            ],
        ),
        "verdict": Choice(
            VERDICTS,
            smallest({VERDICTS[0]: line, VERDICTS[1]: constant}, 0.1),
            follows=follow("constant < line"),
        ),
        "means": np.array([y[rows].mean() for rows in others]),
    }
