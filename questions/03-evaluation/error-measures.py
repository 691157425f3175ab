from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require, smallest

MODELS = ["Model A", "Model B"]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    steady = rng.choice([-3, -2, 2, 3, 4], 5)
    erratic = rng.permutation([*rng.integers(-1, 2, 4), rng.choice([-9, -8, -7, 7, 8, 9])])
    errors, adjusted = rng.permutation([steady, erratic]), int(rng.integers(2))
    require(np.abs(erratic).sum() < np.abs(steady).sum() and erratic @ erratic > steady @ steady)
    require(errors[adjusted].sum() in (-10, -5, 5, 10))
    y = rng.integers(10, 30, 5).astype(float)
    return {"y": y, "predictions": y + errors, "adjusted": adjusted, "squared": bool(rng.integers(2))}


def solve(reference: Any, y: np.ndarray, predictions: np.ndarray, adjusted: int, squared: bool) -> dict[str, Any]:
    absolute = np.array([reference.mean_absolute_error(y, row) for row in predictions])
    root = np.array([reference.root_mean_squared_error(y, row) for row in predictions])
    errors = predictions - y
    bias = errors[adjusted].mean()
    shifted = reference.mean_squared_error(y, predictions[adjusted] - bias)
    return {
        "absolute": Number(
            absolute,
            places=2,
            mistakes=[
                Mistake("errors-cancel", np.abs(errors.mean(axis=1)), "Errors of opposite sign must not cancel.")
            ],
        ),
        "root": Number(
            root,
            places=2,
            mistakes=[
                Mistake("root-left-out", root**2, "Those are the mean squared errors."),
                Mistake("root-before-dividing", root / np.sqrt(5), "Take the mean first, and the root last."),
            ],
        ),
        "shifted": Number(
            shifted,
            places=2,
            mistakes=[
                Mistake("root-taken", np.sqrt(shifted), "This part asks for the mean squared error, not its root."),
                Mistake(
                    "shifted-the-wrong-way",
                    reference.mean_squared_error(y, predictions[adjusted] + bias),
                    "Your constant makes the error larger. Check its sign.",
                ),
            ],
        ),
        "cheaper": Choice(
            MODELS,
            smallest(dict(zip(MODELS, root if squared else absolute, strict=True)), 0.05),
            shuffle=False,
            follows=follow("argmin(root)" if squared else "argmin(absolute)"),
        ),
        "errors": errors,
        "bias": bias,
    }
