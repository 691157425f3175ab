from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow

# Deviations from the mean whose standard deviation is a whole number.
NARROW = [(-3, -1, 0, 1, 3), (-4, 1, 1, 1, 1), (-6, -2, 0, 2, 6), (-5, -3, -1, 3, 6), (-7, -1, 1, 2, 5)]
WIDE = [(-15, -5, 0, 5, 15), (-20, 5, 5, 5, 5), (-30, -10, 0, 10, 30), (-25, -15, -5, 15, 30), (-75, -25, 0, 25, 75)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    mean = np.array([rng.integers(8, 13), 10 * rng.integers(8, 13)], float)
    deviations = np.column_stack([rng.choice([-1, 1]) * rng.permutation(rng.choice(each)) for each in (NARROW, WIDE)])
    offsets = np.column_stack([unit * rng.choice([-3, -2, -1, 1, 2, 3], 2, replace=False) for unit in (2, 10)])
    order = rng.permutation(2)
    return {
        "X": (mean + deviations)[:, order],
        "tests": (mean + offsets)[:, order],
        "bias": float(rng.integers(10, 30)),
        "weights": rng.choice([-5.0, -4.0, -3.0, -2.0, 2.0, 3.0, 4.0, 5.0, 6.0], 2, replace=False),
    }


def solve(reference: Any, X: np.ndarray, tests: np.ndarray, bias: float, weights: np.ndarray) -> dict[str, Any]:
    mean, scales = reference.column_statistics(X)
    Z = reference.standardise(tests, mean, scales)
    raw = np.append(*reference.original_units(bias, weights, mean, scales))
    return {
        "scales": Number(
            scales,
            places=2,
            mistakes=[
                Mistake("divisor-n-minus-one", X.std(axis=0, ddof=1), "Divide by the number of examples itself."),
                Mistake("variance-as-scale", scales**2, "Those are the variances."),
            ],
        ),
        "predictions": Number(
            bias + Z @ weights,
            places=2,
            follows=follow("b + (centred / scales) @ w", b=bias, centred=tests - mean, w=weights),
            mistakes=[
                Mistake(
                    "rescaled-with-own-statistics",
                    bias + reference.standardise(tests, *reference.column_statistics(tests)) @ weights,
                    "Standardise test examples with the training statistics, not with their own.",
                ),
                Mistake("not-standardised", bias + tests @ weights, "The model expects standardised features."),
            ],
        ),
        "raw": Number(
            raw,
            places=2,
            follows=follow(
                "[b - centre @ (w / scales), w[0] / scales[0], w[1] / scales[1]]", b=bias, centre=mean, w=weights
            ),
            mistakes=[
                Mistake("bias-not-converted", [bias, *raw[1:]], "Subtracting the means changes the bias too."),
                Mistake(
                    "bias-from-standardised-weights",
                    [bias - mean @ weights, *raw[1:]],
                    "The means are divided by the standard deviations too, on their way into the bias.",
                ),
            ],
        ),
        "mean": mean,
        "Z": Z,
    }
