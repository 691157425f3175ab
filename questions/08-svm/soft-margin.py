from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

GRID = np.indices((7, 7)).reshape(2, -1).T - 3.0
# Of the label times the score: one row is wrong, one inside the margin, one safe, and one either. None is at the kink.
BANDS = [(-2.6, -0.1), (0.1, 0.9), (1.1, 4), (0.1, 4)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    w, b = rng.choice([-1.5, -1, -0.5, 0.5, 1, 1.5], size=2), rng.choice([-1.5, -1, -0.5, 0.5, 1, 1.5])
    y, rows = rng.permutation([1, 1, -1, -1]), []
    for label, (low, high) in zip(y, rng.permutation(BANDS), strict=True):
        margins = label * (GRID @ w + b)
        places = GRID[(low < margins) & (margins < high) & (margins != 1)]
        require(len(places))
        rows.append(tuple(rng.choice(places)))
    require(len(set(rows)) == len(rows))
    return {"X": np.array(rows), "y": y, "w": w, "b": b, "C": rng.choice([0.5, 2.0, 3.0, 4.0])}


def solve(reference: Any, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> dict[str, Any]:
    margins = reference.functional_margins(X, y, w, b)
    losses = np.array([reference.hinge_loss(row, label, w, b) for row, label in zip(X, y, strict=True)])
    objective, penalty = reference.primal_objective(X, y, w, b, C), w @ w / 2
    gradient = np.append(*reference.primal_subgradient(X, y, w, b, C))
    signed, decay = y[:, None] * np.column_stack([X, np.ones(len(X))]), np.append(w, 0)
    return {
        "losses": Number(
            losses,
            places=1,
            mistakes=[
                Mistake("hinge-not-clipped", 1 - margins, "A row beyond the margin earns no credit."),
                Mistake(
                    "perceptron-loss", np.maximum(0, -margins), "The hinge loss asks for more than the right sign."
                ),
            ],
        ),
        "objective": Number(
            objective,
            follows=follow("penalty + C * sum(losses)", penalty=penalty, C=C),
            mistakes=[
                Mistake("half-missing", objective + penalty, "The squared length of w is halved."),
                Mistake("bias-penalised", objective + b**2 / 2, "The bias is not part of w."),
            ],
        ),
        "gradient": Number(
            gradient,
            places=1,
            follows=follow("decay - C * ((losses > 0) @ signed)", decay=decay, C=C, signed=signed),
            mistakes=[
                Mistake(
                    "only-wrong-rows-pull",
                    decay - C * ((margins < 0) @ signed),
                    "A row that is classified correctly can still have a loss.",
                ),
                Mistake(
                    "weights-term-missing", gradient - decay, "The first term of the objective has a gradient too."
                ),
                Mistake(
                    "pull-reversed", 2 * decay - gradient, "A row's loss falls as its label times its score rises."
                ),
            ],
        ),
        "margins": margins,
        "penalty": penalty,
        "decay": decay,
        "pull": (losses > 0) @ signed,
    }
