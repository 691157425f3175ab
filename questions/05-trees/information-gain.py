from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    counts = rng.integers(1, 16, size=(2, 2))
    require(counts[0].sum() != counts[1].sum())
    return {"counts": counts}


def solve(reference: Any, counts: np.ndarray) -> dict[str, Any]:
    totals, sizes = counts.sum(axis=0), counts.sum(axis=1)
    before, after = reference.entropy(totals), reference.conditional_entropy(counts)
    branches = np.array([reference.entropy(row) for row in counts])
    gain = reference.information_gain(counts)
    require(gain > 0.02)
    in_nats = "Entropy in bits takes logarithms to base 2. Yours are natural logarithms."
    return {
        "before": Number(
            before,
            mistakes=[
                Mistake("natural-logarithm", before * np.log(2), in_nats),
                Mistake("entropy-of-sizes", reference.entropy(sizes), "Count the examples by class, not by branch."),
            ],
        ),
        "after": Number(
            after,
            mistakes=[
                Mistake("natural-logarithm", after * np.log(2), in_nats),
                Mistake("unweighted-branches", branches.mean(), "Weight each branch by its share of the examples."),
            ],
        ),
        "gain": Number(
            gain,
            follows=follow("before - after"),
            mistakes=[
                Mistake("reversed-difference", -gain, "The gain is the entropy before the test less that after.")
            ],
        ),
        "totals": totals,
        "sizes": sizes,
        "branches": branches,
    }
