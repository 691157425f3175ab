from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require

GRIDS = [(0.01, 0.1, 1, 10, 100), (0.1, 1, 10, 100, 1000), (1, 3, 10, 30, 100)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    best = int(rng.integers(1, 3))
    rises = [*rng.integers(1, 4, best).cumsum()[::-1], 0, *rng.choice([1, 1, 2, 3], 4 - best).cumsum()]
    # A fold that is hard for one penalty is hard for all.
    deviations = rng.integers(-5, 6, 3) + rng.integers(-1, 2, (5, 3))
    errors = rng.integers(18, 30) + np.array(rises)[:, None] + np.c_[deviations, -deviations.sum(axis=1)]
    require(errors.min() > 5)
    return {"lams": rng.choice(GRIDS), "errors": errors.astype(float)}


def solve(reference: Any, lams: np.ndarray, errors: np.ndarray) -> dict[str, Any]:
    means = errors.mean(axis=1)
    best = int(means.argmin())
    spread = errors[best].std(ddof=1) / 2
    require(np.abs(means - means[best] - spread).min() > 0.05)
    options = [f"{lam:g}" for lam in lams]
    chosen, lowest = (f"{reference.choose_penalty(lams, errors, caution):g}" for caution in (1, 0))
    hint = "That has the lowest error, but the rule prefers a stronger penalty that does nearly as well."
    return {
        "means": Number(
            means,
            places=2,
            mistakes=[Mistake("fold-errors-summed", 4 * means, "Take the mean over the folds, not the sum.")],
        ),
        "spread": Number(
            spread,
            places=2,
            mistakes=[
                Mistake(
                    "deviation-as-standard-error",
                    2 * spread,
                    "That is the spread of single folds. Their mean varies less.",
                ),
                Mistake("standard-error-divisor", errors[best].std() / 2, "Check the standard deviation's divisor."),
            ],
        ),
        "chosen": Choice(
            options,
            chosen,
            shuffle=False,
            follows=follow("max(where(means <= min(means) + spread, [0, 1, 2, 3, 4], 0))"),
            mistakes=[Mistake("lowest-error-chosen", lowest, hint)] if lowest != chosen else [],
        ),
        "best": best,
    }
