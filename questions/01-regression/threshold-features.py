from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

TIES_INTENDED = True  # An example that lies on a threshold has the feature.


def draw(rng: np.random.Generator) -> dict[str, Any]:
    sizes = rng.permutation([2, 2, 3])
    x, y = np.arange(1.0, 8.0), rng.integers(0, 10, 7).astype(float)
    starts = np.cumsum(sizes)[:2]
    require(all(len(group) == 2 or group.sum() % 3 == 0 for group in np.split(y, starts)))
    return {"x": x, "y": y, "thresholds": x[starts], "extra": rng.choice(np.delete(x, [0, *starts]))}


def solve(reference: Any, x: np.ndarray, y: np.ndarray, thresholds: np.ndarray, extra: float) -> dict[str, Any]:
    def fit(cuts: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
        X = reference.add_intercept(reference.threshold_features(x, cuts))
        w = reference.least_squares(X, y)
        return w, X @ w - y, reference.squared_error(X, y, w)

    weights, residuals, error = fit(thresholds)
    _, new_residuals, refined = fit(np.append(thresholds, extra))
    require(1 < refined < error - 0.4 and np.abs(weights).min() > 0.1)
    levels = np.cumsum(weights)
    stretches = np.eye(3)[np.searchsorted(thresholds, x, side="right")]
    stays_on = "Above the second threshold both features are 1, and the intercept counts everywhere."
    summed = "Give the sum of the squared errors, not their mean."
    return {
        "levels": Number(
            levels,
            places=2,
            mistakes=[
                Mistake(
                    "strict-threshold",
                    np.cumsum(fit(thresholds + 0.5)[0]),
                    "An example that lies exactly on a threshold has that feature equal to 1.",
                )
            ],
        ),
        "weights": Number(
            weights,
            places=2,
            follows=follow("[levels[0], levels[1] - levels[0], levels[2] - levels[1]]"),
            mistakes=[
                Mistake("heights-as-weights", levels, stays_on),
                Mistake("first-feature-switched-off", levels - [0, levels[0], levels[0]], stays_on),
            ],
        ),
        "error": Number(
            error,
            places=2,
            follows=follow("sum((stretches @ levels - y) ** 2)", stretches=stretches, y=y),
            mistakes=[Mistake("mean-loss", error / 7, summed)],
        ),
        "refined": Number(refined, places=2, mistakes=[Mistake("mean-loss", refined / 7, summed)]),
        "residuals": residuals,
        "new_residuals": new_residuals,
    }
