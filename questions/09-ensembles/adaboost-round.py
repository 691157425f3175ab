from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator, reference: Any) -> dict[str, Any]:
    x = np.sort(rng.choice(np.arange(1.0, 10), 5, replace=False))
    y = rng.choice([-1, 1], 5)
    weights = (1 + rng.multinomial(15, np.full(5, 0.2))) / 20
    require(np.count_nonzero(np.diff(y)) > 1 and np.ptp(weights) > 0)
    stump = reference.best_stump(x[:, None], y, weights)
    others = [cut for cut in (x[:-1] + x[1:]) / 2 if cut != stump[1]]
    require(len(others) == 3)  # Or the best stump is a constant.
    candidate = 0, rng.choice(others), rng.choice([-1, 1])
    return {"x": x, "y": y, "weights": weights, "stump": stump, "candidate": candidate}


def solve(
    reference: Any, x: np.ndarray, y: np.ndarray, weights: np.ndarray, stump: tuple, candidate: tuple
) -> dict[str, Any]:
    predictions, next_predictions = (reference.predict_stump(each, x[:, None]) for each in (stump, candidate))
    error = reference.weighted_error(weights, y, predictions)
    alpha = reference.stump_weight(error)
    updated = reference.reweight(weights, y, predictions, alpha)
    scaled = weights * np.exp(-alpha * y * predictions)
    return {
        "error": Number(
            error,
            places=2,
            mistakes=[Mistake("weight-of-the-right-rows", 1 - error, "This is the weight that the stump gets right.")],
        ),
        "alpha": Number(
            alpha,
            follows=follow("ln((1 - error) / error) / 2"),
            mistakes=[
                Mistake("alpha-without-the-half", 2 * alpha, "You have left out the factor in front of the logarithm."),
                Mistake("common-logarithm", alpha / np.log(10), "The logarithm is the natural one, not to base 10."),
            ],
        ),
        "updated": Number(
            updated,
            follows=follow("w * exp(-alpha * m) / sum(w * exp(-alpha * m))", w=weights, m=y * predictions),
            mistakes=[
                Mistake("weights-not-normalised", scaled, "The proportions are right, but what do these add up to?"),
                Mistake(
                    "weight-moves-to-the-right-rows",
                    reference.reweight(weights, y, -predictions, alpha),
                    "Your weight moves the wrong way. Which examples should the next stump attend to?",
                ),
                Mistake(
                    "only-mistakes-rescaled",
                    reference.reweight(weights, y, predictions, alpha / 2),
                    "Your weights move too little, as when only the wrong examples are multiplied by anything.",
                ),
            ],
        ),
        "next_error": Number(
            reference.weighted_error(updated, y, next_predictions),
            places=2,
            follows=follow("updated @ wrong", wrong=next_predictions != y),
            mistakes=[
                Mistake(
                    "weights-never-updated",
                    reference.weighted_error(weights, y, next_predictions),
                    "You have used the old weights. Each round judges its stumps by its own.",
                )
            ],
        ),
        "predictions": predictions,
        "next_predictions": next_predictions,
        "scaled": scaled,
    }
