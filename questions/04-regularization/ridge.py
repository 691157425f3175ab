from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    X = rng.integers(-1, 3, (3, 2)).astype(float)
    require(X[:, 0] @ X[:, 1] != 0 and np.linalg.matrix_rank(X) == 2 and X.any(axis=1).all())
    return {
        "X": X,
        "y": rng.integers(-3, 7, 3).astype(float),
        "lam": float(rng.integers(2, 6)),
        "start": rng.choice([-2.0, -1.0, 1.0, 2.0], 2),
    }


def solve(reference: Any, X: np.ndarray, y: np.ndarray, lam: float, start: np.ndarray) -> dict[str, Any]:
    gram, moments = X.T @ X, X.T @ y
    system, weights = gram + lam * np.eye(2), reference.ridge(X, y, lam)
    gradient = reference.ridge_gradient(X, y, start, lam)
    require(np.abs(weights).min() > 0.1)
    return {
        "system": Number(
            system,
            places=0,
            mistakes=[
                Mistake("penalty-on-every-entry", gram + lam, "The penalty does not reach every entry of the matrix."),
                Mistake("first-weight-spared", gram + np.diag([0, lam]), "Both weights are penalised here."),
                Mistake(
                    "penalty-doubled",
                    gram + 2 * lam * np.eye(2),
                    "Differentiating gives a factor of 2 in both terms of the objective, not only in the penalty.",
                ),
            ],
        ),
        "weights": Number(
            weights,
            places=2,
            follows=follow("inverse(system) @ moments", moments=moments),
            mistakes=[Mistake("penalty-left-out", reference.ridge(X, y, 0), "Those weights have no penalty.")],
        ),
        "gradient": Number(
            gradient,
            places=0,
            follows=follow("2 * (system @ w - moments)", w=start, moments=moments),
            mistakes=[
                Mistake("gradient-without-two", gradient / 2, "Differentiating a square brings down a factor."),
                Mistake("penalty-gradient-without-two", gradient - lam * start, "The penalty is a square as well."),
                Mistake("penalty-left-out", gradient - 2 * lam * start, "The penalty has a gradient too."),
            ],
        ),
        "moments": moments,
    }
