from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow

K = 5
# A step of each length, so that no two points are equally far from the query.
STEPS = [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (3, 2), (4, 0), (4, 1), (3, 3), (4, 2), (4, 3)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    query = rng.integers(4, 8, size=2).astype(float)
    steps = rng.permuted(rng.choice(STEPS, size=7, replace=False), axis=1) * rng.choice([-1, 1], size=(7, 2))
    return {"X": query + steps, "labels": np.repeat(["A", "B", "C"], rng.permutation([2, 2, 3])), "query": query}


def solve(reference: Any, X: np.ndarray, labels: np.ndarray, query: np.ndarray) -> dict[str, Any]:
    y, D = np.unique(labels, return_inverse=True)[1], reference.euclidean_distances(query[None], X)
    nearest = reference.k_nearest(D, K)[0]
    distances, votes = D[0, nearest], np.eye(3)[y[nearest]]
    shares, totals = reference.class_probabilities(y[nearest][None], 3)[0], 1 / distances @ votes
    return {
        "distances": Number(
            distances,
            places=2,
            mistakes=[
                Mistake("root-omitted", distances**2, "These are the squares of the distances."),
                Mistake(
                    "manhattan-distance",
                    np.sort(abs(X - query).sum(axis=1))[:K],
                    "Euclidean distance is measured in a straight line, not along the grid.",
                ),
            ],
        ),
        "shares": Number(
            shares, places=2, mistakes=[Mistake("counts-for-shares", K * shares, "Probabilities add up to 1.")]
        ),
        "weighted": Number(
            reference.weighted_probabilities(X, y, query[None], K, 3, "inverse")[0],
            places=2,
            follows=follow("1 / distances @ votes / sum(1 / distances)", votes=votes),
            mistakes=[
                Mistake("weights-not-normalised", totals, "Probabilities add up to 1."),
                Mistake(
                    "inverse-square",
                    reference.inverse_distance_weights(distances[None] ** 2)[0] @ votes,
                    "You weight by the inverse of the squared distance.",
                ),
                Mistake(
                    "weighted-by-distance",
                    distances @ votes / distances.sum(),
                    "A nearer neighbour should count for more, not less.",
                ),
            ],
        ),
        "nearest": nearest,
        "totals": totals,
    }
