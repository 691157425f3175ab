from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

TIES_INTENDED = True  # The first score is always 0, and the text says what that predicts.


def draw(rng: np.random.Generator) -> dict[str, Any]:
    X = rng.integers(-3, 4, size=(5, 2)).astype(float)
    require(X.any(axis=1).all() and len(set(map(tuple, X))) == 5)
    return {"X": X, "y": rng.permutation([1, 1, -1, -1, rng.choice([1, -1])])}


def solve(reference: Any, X: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    def trained(rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
        return np.append(*reference.train_perceptron(rows, labels, 1)[:2])

    multipliers, _ = reference.train_dual_perceptron(reference.linear_kernel(X, X), y, 1)
    require(3 <= multipliers.sum() <= 4)
    states = np.array([trained(X[:seen], y[:seen]) for seen in range(6)])
    weights, extended = states[-1], np.column_stack([X, np.ones(5)])
    model = X, y, weights[:2], weights[2]
    loss = reference.perceptron_loss(*model)
    require(loss > 0)
    return {
        "weights": Number(
            weights,
            places=0,
            mistakes=[
                Mistake("boundary-is-negative", -trained(X, -y), "Check what a score of exactly 0 predicts."),
                Mistake("update-reversed", -weights, "An update should move the row's score towards its label."),
            ],
        ),
        "multipliers": Number(
            multipliers,
            places=0,
            mistakes=[Mistake("signed-counts", multipliers * y, "The label already carries the sign.")],
        ),
        "loss": Number(
            loss,
            places=0,
            follows=follow("sum(maximum(0, -y * (rows @ weights)))", rows=extended, y=y),
            mistakes=[
                Mistake(
                    "perceptron-loss-is-hinge",
                    reference.hinge_loss(*model),
                    "That is the hinge loss. The perceptron asks for no margin.",
                ),
                Mistake("negative-loss", -loss, "A loss is never negative."),
            ],
        ),
        "scores": np.sum(extended * states[:-1], axis=1),
        "verdicts": np.where(multipliers, "yes", "no").tolist(),
        "states": states[1:],
        "margins": reference.functional_margins(*model),
    }
