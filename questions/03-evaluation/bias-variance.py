from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

DEVIATIONS = [(-1, 0, 0, 1), (-1, -1, 1, 1), (-2, 0, 1, 1), (-2, -1, 1, 2), (-2, 0, 0, 2), (-3, 0, 1, 2), (-3, 1, 1, 1)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    targets, biases = rng.integers(6, 15, 3).astype(float), rng.integers(-3, 4, 3)
    require(biases.min() < 0 < biases.max())
    deviations = rng.permuted(rng.choice(DEVIATIONS, 3) * rng.choice([-1, 1], (3, 1)), axis=1)
    return {"targets": targets, "predictions": targets + biases + deviations.T}


def solve(reference: Any, targets: np.ndarray, predictions: np.ndarray) -> dict[str, Any]:
    bias, variance = reference.bias_variance(predictions, targets)
    means = predictions.mean(axis=0)
    single = reference.mean_squared_error(targets, predictions)
    return {
        "bias": Number(
            bias,
            places=2,
            mistakes=[
                Mistake(
                    "bias-averaged-before-squaring",
                    (means - targets).mean() ** 2,
                    "Square the bias at each point before you average, or biases of opposite sign cancel.",
                ),
                Mistake("whole-error-as-bias", single, "The bias is the error of the mean prediction."),
            ],
        ),
        "variance": Number(
            variance,
            places=2,
            mistakes=[
                Mistake("sample-variance", variance * 4 / 3, "Divide by the number of models, not by one less."),
                Mistake("variance-of-everything", predictions.var(), "Each test point has its own mean prediction."),
            ],
        ),
        "single": Number(
            single,
            places=2,
            follows=follow("bias + variance"),
            mistakes=[Mistake("bias-squared-twice", bias**2 + variance, "The squared bias is squared already.")],
        ),
        "averaged": Number(
            single - reference.mean_squared_error(targets, means),
            places=2,
            follows=follow("single - bias"),
            mistakes=[Mistake("error-for-saving", bias, "That is the fifth model's error. How much has it fallen?")],
        ),
        "means": means,
    }
