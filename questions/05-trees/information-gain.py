from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator, reference: Any) -> dict[str, Any]:
    counts = rng.integers(1, 16, size=(2, 2))
    smaller, larger = sorted(counts.sum(axis=1))
    require(1.5 * smaller <= larger <= 4 * smaller)  # Nearly equal branches would make the ratio the gain.
    require(reference.information_gain(counts) > 0.08)
    return {"counts": counts}


def solve(reference: Any, counts: np.ndarray) -> dict[str, Any]:
    totals, sizes = counts.sum(axis=0), counts.sum(axis=1)
    before, after = reference.entropy(totals), reference.conditional_entropy(counts)
    branches = np.array([reference.entropy(row) for row in counts])
    gain, split = reference.information_gain(counts), reference.entropy(sizes)
    in_nats = "Entropy in bits takes logarithms to base 2. Yours are natural logarithms."
    return {
        "before": Number(
            before,
            mistakes=[
                Mistake("natural-logarithm", before * np.log(2), in_nats),
                Mistake("entropy-of-sizes", split, "Count the examples by class, not by branch."),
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
            tolerance=0.0012,  # Two rounded answers go into it.
            follows=follow("before - after"),
            mistakes=[
                Mistake("reversed-difference", -gain, "The gain is the entropy before the test less that after.")
            ],
        ),
        "ratio": Number(
            reference.gain_ratio(counts),
            tolerance=0.002,
            follows=follow("gain / split", split=split),
            mistakes=[
                Mistake(
                    "ratio-over-label-entropy",
                    gain / before,
                    "You divide by the entropy of the label, which is the same for every test at the node.",
                )
            ],
        ),
        "split": split,
        "totals": totals,
        "sizes": sizes,
        "branches": branches,
    }
