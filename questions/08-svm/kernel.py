from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

GRID = np.indices((5, 5)).reshape(2, -1).T - 2.0


def draw(rng: np.random.Generator) -> dict[str, Any]:
    y, alpha = rng.permutation([1, 1, -1, -1]), rng.integers(1, 10, size=3) / 5
    require(0.1 < -y[3] * (y[:3] @ alpha) < 2)
    *rows, query = rng.choice(GRID[GRID.any(axis=1)], size=5, replace=False)
    kernel = rng.choice(["rbf", "polynomial"])
    return {
        "X": np.array(rows),
        "y": y,
        "alpha": alpha,
        "b": rng.choice([-1.5, -1, -0.5, 0.5, 1, 1.5]),
        "query": query,
        "kernel": kernel,
        # With a width of 2, forgetting to square it and forgetting to double it would look the same.
        "setting": rng.choice([1.5, 2.5, 3.0] if kernel == "rbf" else [1.0, 2.0, 3.0]),
    }


def solve(
    reference: Any,
    X: np.ndarray,
    y: np.ndarray,
    alpha: np.ndarray,
    b: float,
    query: np.ndarray,
    kernel: str,
    setting: float,
) -> dict[str, Any]:
    missing, Q = -y[3] * (y[:3] @ alpha), query[None]
    if kernel == "rbf":
        inner, values = np.sum((X - query) ** 2, axis=1), reference.rbf_kernel(Q, X, setting)[0]
        slips = [
            Mistake("rbf-two-missing", values**2, "The exponent has lost its 2."),
            Mistake("sigma-not-squared", values**setting, "The width is squared in the exponent."),
        ]
    else:
        inner, values = X @ query, reference.polynomial_kernel(Q, X, 2, setting)[0]
        slips = [Mistake("offset-after-the-power", inner**2 + setting, "Add the constant before you square.")]
    multipliers = np.append(alpha, missing)
    score = reference.dual_scores(values, y, multipliers, b)
    return {
        "missing": Number(missing, places=1),
        "values": Number(values, mistakes=slips),
        "score": Number(
            score,
            places=2,
            follows=follow(
                "values @ (known + last * missing) + b", known=np.append(alpha, 0) * y, last=[0, 0, 0, y[3]], b=b
            ),
            mistakes=[
                Mistake("scores-without-labels", values @ multipliers + b, "Each row pulls towards its own label."),
                Mistake("scores-without-bias", score - b, "The bias is missing."),
            ],
        ),
        "bias": Number(
            b - score,
            places=2,
            follows=follow("b - score", b=b),
            mistakes=[Mistake("change-for-bias", -score, "That is how far the bias must move, not where it ends up.")],
        ),
        "inner": inner,
        "terms": multipliers * y * values,
    }
