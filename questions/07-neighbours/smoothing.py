from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require

K = 4
LIMITS = [
    "the target of the nearest neighbour",
    "the mean of the four neighbours' targets",
    "the median of the four neighbours' targets",
    "the mean of all the training targets",
    "the target of the farthest neighbour",
]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    query = float(rng.integers(6, 13))
    steps = rng.choice(np.arange(1, 10) / 2, size=6, replace=False) * rng.permutation([1, -1] * 3)
    return {
        "x": np.sort(query + steps),
        "y": rng.choice(np.arange(1.0, 16), size=6, replace=False),
        "query": query,
        "width": rng.choice([1.5, 2.0, 3.0]),
        "widens": rng.random() < 0.5,
    }


def solve(reference: Any, x: np.ndarray, y: np.ndarray, query: float, width: float, widens: bool) -> dict[str, Any]:
    X, Q = x[:, None], np.array([[query]])
    D = reference.euclidean_distances(Q, X)
    nearest = reference.k_nearest(D, K)[0]
    distances, targets = D[0, nearest], y[nearest]
    mean, median = (reference.knn_regression(X, y, Q, K, summary)[0] for summary in ("mean", "median"))
    limits = np.array([targets[0], mean, median, y.mean(), targets[-1]])  # In the order of LIMITS.
    require(np.sum(abs(limits - limits[int(widens)]) < 0.01) == 1)  # Or a second option would be right by chance.
    kernel = np.exp(-(distances**2) / (2 * width**2))

    def weights(distances: np.ndarray, width: float) -> np.ndarray:
        return reference.gaussian_weights(distances[None], width)[0]

    return {
        "plain": Number(
            [mean, median],
            places=2,
            mistakes=[
                Mistake(
                    "median-by-distance",
                    [mean, targets[1:3].mean()],
                    "For the median, order the neighbours by target, not by distance.",
                )
            ],
        ),
        "weights": Number(
            weights(distances, width),
            mistakes=[
                Mistake("weights-not-normalised", kernel, "The weights should add up to 1."),
                Mistake("gaussian-without-two", weights(distances, width / 2**0.5), "The exponent has lost its 2."),
                Mistake("distance-not-squared", weights(distances**0.5, width), "The exponent squares the distance."),
            ],
        ),
        "weighted": Number(
            weighted := reference.weighted_regression(X, y, Q, K, "gaussian", width)[0],
            places=2,
            tolerance=0.035,  # Four rounded weights, each times a target of up to 15.
            follows=follow("weights @ targets", targets=targets),
            mistakes=[Mistake("averaged-twice", weighted / K, "Weights that add up to 1 need no further division.")],
        ),
        "limit": Choice(LIMITS, LIMITS[widens]),
        "nearest": nearest,
        "distances": distances,
        "kernel": kernel,
    }
