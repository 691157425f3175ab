from typing import Any

import numpy as np

from grader.questions import Mistake, Number, require

TIES_INTENDED = True


def draw(rng: np.random.Generator) -> dict[str, Any]:
    distinct = np.sort(rng.choice(np.arange(1, 10), 7, replace=False))[::-1] / 10
    tied, positives = int(rng.integers(1, 6)), rng.choice([3, 5])
    y = (np.arange(8) < positives)[np.argsort(np.arange(8) + rng.normal(0, 4, 8))].astype(int)
    require(y[tied] != y[tied + 1])
    fp_cost, fn_cost = rng.choice([2, 3, 4, 5, 7], 2, replace=False)
    return {
        "scores": np.insert(distinct, tied, distinct[tied]),
        "y": y,
        "threshold": rng.choice(distinct[1:-1]),
        "fp_cost": fp_cost,
        "fn_cost": fn_cost,
    }


def solve(
    reference: Any, scores: np.ndarray, y: np.ndarray, threshold: float, fp_cost: int, fn_cost: int
) -> dict[str, Any]:
    fpr, tpr, thresholds = reference.roc_curve(y, scores)
    curve, at = np.c_[fpr, tpr], thresholds.tolist().index(threshold)
    area, (_, cost) = reference.auc(y, scores), reference.cheapest_threshold(y, scores, fp_cost, fn_cost)
    require(0.55 < area < 0.95)
    fp, tp = fpr * (y == 0).sum(), tpr * y.sum()
    tie = "A positive and a negative with equal scores make a sloping stretch of the curve, not a corner."
    return {
        "point": Number(
            curve[at],
            places=2,
            mistakes=[
                Mistake("axes-swapped", curve[at, ::-1], "The false positive rate comes first."),
                Mistake("score-must-exceed", curve[at - 1], "A score equal to the threshold is predicted positive."),
                Mistake("rates-of-all-examples", [fp[at] / 8, tp[at] / 8], "Each rate is a share of one class only."),
            ],
        ),
        "area": Number(
            area,
            mistakes=[
                Mistake("ties-as-losses", reference.auc(y, scores - y / 100), tie),
                Mistake("ties-as-wins", reference.auc(y, scores + y / 100), tie),
                Mistake("area-above-the-curve", 1 - area, "That is the area above the curve. Check your axes."),
            ],
        ),
        "cost": Number(
            cost,
            places=0,
            mistakes=[
                Mistake(
                    "costs-swapped",
                    reference.cheapest_threshold(y, scores, fn_cost, fp_cost)[1],
                    "A false positive is a negative example that is predicted positive. Check which cost is which.",
                )
            ],
        ),
        "thresholds": thresholds,
        "fp": fp,
        "tp": tp,
        "costs": fp_cost * fp + fn_cost * (y.sum() - tp),
        "curve": curve,
    }
