from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

# The first eigenvector of a symmetric 2 by 2 matrix, not yet of length 1.
AXIS = "[covariance[0][1], variances[0] - covariance[0][0]]"


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # Few clouds have rational eigenvalues, so many are tried at once.
    clouds = rng.integers(-3, 4, size=(200, 5, 2))
    clouds[:, -1] = -clouds[:, :-1].sum(axis=1)
    (a, b), (_, c) = np.einsum("kni,knj->ijk", clouds, clouds)
    gap = np.hypot(a - c, 2 * b)
    friendly = (gap == gap.round()) & (abs(b) >= 4) & (a != c) & (gap < a + c) & (abs(clouds).max(axis=(1, 2)) <= 4)
    require(friendly.any())
    mean = rng.integers(2, 7, size=2).astype(float)
    return {"X": mean + clouds[friendly.argmax()], "query": mean + rng.choice([-4, -3, -2, -1, 1, 2, 3, 4], size=2)}


def solve(reference: Any, X: np.ndarray, query: np.ndarray) -> dict[str, Any]:
    mean = X.mean(axis=0)
    components, variances = reference.principal_components(X, 2)
    covariance, first = components.T * variances @ components, components[:1]
    coordinate = reference.project(query, mean, first)
    rebuilt = reference.reconstruct(coordinate, mean, first)
    require(abs(coordinate[0]) > 0.5 and np.linalg.norm(rebuilt - query) > 0.5)
    return {
        "covariance": Number(
            covariance,
            places=2,
            mistakes=[
                Mistake("variance-over-n", covariance * 4 / 5, "Divide by one less than the number of points."),
                Mistake("scatter-for-covariance", covariance * 4, "These are sums, which have yet to be divided."),
                Mistake("not-centred", X.T @ X / 4, "Subtract the mean first."),
            ],
        ),
        "variances": Number(
            variances,
            places=2,
            follows=follow(
                "(covariance[0][0] + covariance[1][1]"
                " + [1, -1] * norm([covariance[0][0] - covariance[1][1], 2 * covariance[0][1]])) / 2"
            ),
            mistakes=[
                Mistake(
                    "variances-of-the-features",
                    np.sort(np.diag(covariance))[::-1],
                    "These are the variances along the original axes, not along the components.",
                ),
                Mistake("smallest-first", variances[::-1], "The largest comes first."),
            ],
        ),
        "rebuilt": Number(
            rebuilt,
            places=2,
            follows=follow(f"centre + {AXIS} * ({AXIS} @ moved) / norm({AXIS}) ** 2", centre=mean, moved=query - mean),
            mistakes=[
                Mistake("mean-not-restored", rebuilt - mean, "What was subtracted at the start has to be added back."),
                Mistake("projected-uncentred", first @ query @ first, "Coordinates are measured from the mean."),
            ],
        ),
        "mean": mean,
        "component": first[0],
        "coordinate": coordinate[0],
    }
