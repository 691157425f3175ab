from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, largest, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # Whole numbers, because a nudge would part the values that repeat on purpose.
    *values, query = rng.choice(np.arange(1, 21), size=5, replace=False)
    x = rng.permutation([*values, *rng.choice(values, size=2, replace=False)])
    require(min(values) < query < max(values) and 2 * query not in np.add.outer(values, values))
    return {"x": x, "labels": rng.permutation(["yes", "no"] * 2 + [*rng.choice(["yes", "no"], 2)]), "query": query}


def solve(reference: Any, x: np.ndarray, labels: np.ndarray, query: int) -> dict[str, Any]:
    y = (labels == "no").astype(int)
    thresholds, gains = reference.midpoints(x), reference.threshold_gains(x, y)
    best = largest(dict(enumerate(gains)))
    require(np.median(gains) > 0.02)  # At most one test is useless.
    sides = np.array([reference.count_table(x > threshold, y) for threshold in thresholds])
    entropies, before = reference.entropy(sides), reference.entropy(np.bincount(y))
    reached = sides[range(3), (query > thresholds).astype(int)]
    shares = reached[:, 0] / reached.sum(axis=1)
    return {
        "thresholds": Number(
            thresholds,
            places=1,
            mistakes=[
                Mistake("data-values-as-thresholds", np.unique(x)[:-1], "A threshold lies between values, not on one.")
            ],
        ),
        "gains": Number(
            gains,
            tolerance=0.0015,
            mistakes=[
                Mistake("natural-logarithm", gains * np.log(2), "Bits take logarithms to base 2."),
                Mistake("entropy-for-gain", before - gains, "That is the entropy that remains, not how far it falls."),
                Mistake(
                    "unweighted-branches",
                    before - entropies.mean(axis=1),
                    "Weight each side by its share of the examples.",
                ),
            ],
        ),
        "share": Number(
            shares[best], places=2, follows=follow("max(where(gains >= max(gains), shares, 0))", shares=shares)
        ),
        "values": np.unique(x),
        "before": before,
        "sides": sides,
        "entropies": entropies,
        "best": thresholds[best],
    }
