from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, largest, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    days = rng.integers(1, 13, size=6)
    require(days.sum() % 6 == 0)
    *ages, age = rng.choice(np.arange(1.0, 16), size=7, replace=False)
    younger = rng.choice([2, 4])  # Unequal branches, so that their weights matter.
    threshold = np.sort(ages)[younger - 1 : younger + 1].mean()
    require(age != threshold)
    workshops = np.repeat(["A", "B", "C"], rng.permutation([1, 2, 3]))
    return {
        "workshops": workshops,
        "ages": np.array(ages),
        "days": days.astype(float),
        "threshold": threshold,
        "workshop": rng.choice(workshops),
        "age": age,
    }


def solve(
    reference: Any,
    workshops: np.ndarray,
    ages: np.ndarray,
    days: np.ndarray,
    threshold: float,
    workshop: str,
    age: float,
) -> dict[str, Any]:
    tests, before = [workshops, ages > threshold], days.var()
    reductions = np.array([reference.mse_reduction(branches, days) for branches in tests])
    better = largest(dict(enumerate(reductions)), margin=0.2)
    groups = [[days[branches == branch] for branch in np.unique(branches)] for branches in tests]
    reached = [days[workshops == workshop], days[tests[1] == (age > threshold)]]
    predictions = [reference.leaf_value(targets, "mse") for targets in reached]
    require(abs(predictions[0] - predictions[1]) > 0.1 and reductions.min() > 0.2)
    summed = "A mean squared error divides the sum by the number of examples."
    return {
        "before": Number(
            before,
            places=2,
            mistakes=[
                Mistake("sample-variance", days.var(ddof=1), "A mean squared error is a plain mean: divide by n."),
                Mistake("summed-errors", 6 * before, summed),
            ],
        ),
        "reductions": Number(
            reductions,
            places=2,
            tolerance=0.015,
            follows=follow("before - after", after=before - reductions),
            mistakes=[
                Mistake("summed-errors", 6 * reductions, summed),
                Mistake("error-for-reduction", before - reductions, "That is the error left, not how far it falls."),
                Mistake(
                    "unweighted-errors",
                    [before - np.mean([group.var() for group in test]) for test in groups],
                    "The error after a test is a mean over the examples, not over the branches.",
                ),
            ],
        ),
        "prediction": Number(
            predictions[better],
            places=2,
            follows=follow("where(reductions[0] > reductions[1], leaves[0], leaves[1])", leaves=predictions),
        ),
        "means": [[group.mean() for group in test] for test in groups],
        "better": better,
    }
