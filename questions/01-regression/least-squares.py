from typing import Any

import numpy as np

from grader.questions import Choices, Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x = np.sort(rng.choice(np.arange(-2.0, 6.0), 4, replace=False))
    require(x.sum() != 0)
    return {
        "x": x,
        "y": rng.integers(0, 9, 4).astype(float),
        "slope": int(rng.integers(2, 6)),
        "threshold": rng.choice(x[:2]) - 0.5,
        "corner": int(rng.choice([max(x[2], 1), 6])),
    }


def solve(reference: Any, x: np.ndarray, y: np.ndarray, slope: int, threshold: float, corner: int) -> dict[str, Any]:
    X = reference.add_intercept(x[:, None])
    gram, moments, weights = X.T @ X, X.T @ y, reference.least_squares(X, y)
    columns = {
        f"${slope}x + 1$": slope * x + 1,
        "$x^2$": x**2,
        rf"$|x - {corner}|$": np.abs(x - corner),
        rf"The indicator (1 or 0) of $x \ge {threshold:g}$": reference.threshold_features(x, [threshold])[:, 0],
    }
    singular = [name for name, new in columns.items() if np.linalg.matrix_rank(np.c_[X, new], tol=1e-4) < 3]
    return {
        "gram": Number(
            gram,
            places=0,
            mistakes=[Mistake("intercept-last", gram[::-1, ::-1], "The column of ones comes first, not last.")],
        ),
        "weights": Number(
            weights,
            places=2,
            tolerance=0.02,
            follows=follow("inverse(gram) @ moments", moments=moments),
            mistakes=[
                Mistake("intercept-last", weights[::-1], "Give the intercept first, and then the slope."),
                Mistake(
                    "inverted-entry-by-entry",
                    (1 / gram) @ moments,
                    "The inverse of a matrix is not the matrix of its entries' reciprocals.",
                ),
            ],
        ),
        "singular": Choices(list(columns), singular),
        "moments": moments,
        "columns": columns,
    }
