from functools import partial
from typing import Any

import numpy as np

from grader.questions import Mistake, Number, require


class Model:
    """The mean target of the k nearest training examples, or of all of them."""

    def __init__(self, reference: Any, k: int | None) -> None:
        self.regress, self.k = reference.of("07-neighbours").knn_regression, k

    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.X, self.y = X, y

    def predict(self, Q: np.ndarray) -> np.ndarray:
        return self.regress(self.X, self.y, Q, self.k or len(self.y), "mean")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    points = rng.choice(np.arange(1.0, 21), 7, replace=False)
    require(np.diff(np.sort(points), 2).all())  # Spares most of the draws that would end in a tie.
    share = rng.choice([2, 3, 4, 6, 7, 8])
    return {
        "x": np.sort(points[:6]),
        "y": rng.choice(np.arange(1.0, 13), 6, replace=False),
        "fold": rng.permutation([1, 1, 2, 2, 3, 3]),
        "mix": np.array([share, 10 - share]) / 10,
        "query": points[6],
    }


def solve(
    reference: Any, x: np.ndarray, y: np.ndarray, fold: np.ndarray, mix: np.ndarray, query: float
) -> dict[str, Any]:
    makers = [partial(Model, reference, k) for k in (None, 1)]
    folds = [np.flatnonzero(fold == number) for number in (1, 2, 3)]
    means, neighbours = reference.out_of_fold(makers, x[:, None], y, folds).T
    bases = np.array([y.mean(), y[np.abs(x - query).argmin()]])
    seen = "Your model has seen the example that it predicts, so the combiner would trust it too much."
    return {
        "means": Number(
            means,
            places=2,
            mistakes=[
                Mistake("fold-seen-in-training", np.full(6, y.mean()), seen),
                Mistake(
                    "fitted-on-the-fold",
                    [y[fold == own].mean() for own in fold],
                    "You fit on the example's own fold. That is the part to hold out.",
                ),
                Mistake("one-example-held-out", (y.sum() - y) / 5, "Hold out the whole fold, not just one example."),
            ],
        ),
        "neighbours": Number(neighbours, places=0, mistakes=[Mistake("fold-seen-in-training", y, seen)]),
        "prediction": Number(
            mix @ bases,
            places=2,
            mistakes=[Mistake("bases-averaged", bases.mean(), "The combiner does not weight the two models equally.")],
        ),
        "others": [", ".join(f"{target:g}" for target in y[fold != own]) for own in fold],
        "bases": bases,
    }
