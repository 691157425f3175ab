from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x, steps = rng.integers(0, 4, 2).astype(float), rng.choice([-2, -1, 1, 2], (2, 2))
    (first, second), shared = rng.integers(2, 6, 2), rng.choice([-2, -1, 1, 2])
    require(first * second - shared**2 >= 2 and (steps[0] != steps[1]).any())
    covariances = [np.diag(rng.choice([1, 2, 4, 5], 2, replace=False)), [[first, shared], [shared, second]]]
    return {"x": x, "means": x + steps, "covariances": np.array(covariances, float)}


def solve(reference: Any, x: np.ndarray, means: np.ndarray, covariances: np.ndarray) -> dict[str, Any]:
    variances, deviations = np.diagonal(covariances, axis1=1, axis2=2), x - means
    logs = reference.gaussian_log_likelihoods(np.vstack([x, means]), means, covariances)
    # A log density falls from its peak by half of the squared distance.
    distances = 2 * (np.diag(logs[1:]) - logs[0])
    odds = np.diff(logs[0])[0]
    naive = np.diff(reference.diagonal_log_likelihoods(x[None], means, variances)[0])[0]
    require(min(abs(odds), abs(naive), abs(odds - naive)) > 0.1)
    naive_distances, from_distances = (deviations**2 / variances).sum(axis=1), (distances[0] - distances[1]) / 2
    spread = "A wider Gaussian has a lower peak. Keep the factor in front of the exponential."
    swapped = "These are the log-odds of class 1 against class 0."
    return {
        "distances": Number(
            distances,
            places=2,
            mistakes=[
                Mistake(
                    "covariance-not-inverted",
                    np.einsum("ki,kij,kj->k", deviations, covariances, deviations),
                    "The distance uses the inverse of the covariance matrix.",
                ),
                Mistake("correlation-ignored", naive_distances, "The entries off the diagonal count too."),
            ],
        ),
        "odds": Number(
            odds,
            places=2,
            follows=follow("(distances[0] - distances[1]) / 2 + rest", rest=odds - from_distances),
            mistakes=[
                Mistake("determinant-left-out", from_distances, spread),
                Mistake("classes-swapped", -odds, swapped),
            ],
        ),
        "naive": Number(
            naive,
            places=2,
            follows=follow("distances[0] / 2 + rest", rest=naive - distances[0] / 2),
            mistakes=[
                Mistake("determinant-left-out", (naive_distances[0] - naive_distances[1]) / 2, spread),
                Mistake("classes-swapped", -naive, swapped),
            ],
        ),
        "determinants": np.linalg.det(covariances),
        "naive_distance": naive_distances[1],
        "naive_determinant": variances[1].prod(),
    }
