from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, require

OUTCOMES = ["neither", "only the correlation", "only the mutual information", "both"]
# By turns: a change of units, a new order, and two values merged.
RECODINGS = [
    [(1, 2, 3), (0, 5, 10), (-2, 0, 2), (2, 4, 6)],
    [(3, 2, 1), (2, 1, 3), (1, 3, 2), (0, -1, 1)],
    [(1, 0, 1), (0, 0, 1), (0, 1, 1), (2, 1, 2)],
]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    counts = rng.multinomial(10, np.full(6, 1 / 6)).reshape(3, 2)
    require(counts.sum(axis=1).min() >= 2 and counts.sum(axis=0).min() >= 3 and np.count_nonzero(counts) == 5)
    return {"counts": counts, "codes": rng.choice(RECODINGS[rng.integers(3)])}


def solve(reference: Any, counts: np.ndarray, codes: np.ndarray) -> dict[str, Any]:
    row, y = np.divmod(np.repeat(np.arange(6), counts.ravel()), 2)
    x, trees = row - 1, reference.of("05-trees")
    X = np.column_stack([x, codes[row]])
    scores = np.array([reference.correlations(X, y), reference.mutual_information(X, y)])
    (correlation, information), recoded = scores.T
    moved = abs(recoded - scores[:, 0])
    changed = moved > 0.02
    require(abs(correlation) > 0.15 and (changed | (moved < 1e-9)).all())
    # One point does not pay for working both scores out again, so neither may stay the same by chance.
    steps = np.diff(codes)
    require(changed.tolist() == [not steps[0] == steps[1] > 0, len(set(codes)) < len(codes)])
    before, rows = trees.entropy(counts.sum(axis=0)), trees.entropy(counts)
    return {
        "correlation": Number(
            correlation,
            places=2,
            mistakes=[
                Mistake(
                    "covariance-for-correlation",
                    correlation * x.std() * y.std(),
                    "That is the covariance, which still depends on the units.",
                ),
                Mistake(
                    "cosine-for-correlation",
                    x @ y / np.linalg.norm(x) / np.linalg.norm(y),
                    "Subtract the means first.",
                ),
            ],
        ),
        "information": Number(
            information,
            tolerance=0.0015,
            mistakes=[
                Mistake("information-in-nats", information * np.log(2), "Bits take logarithms to base 2."),
                Mistake(
                    "entropy-for-information",
                    before - information,
                    "That is the entropy that remains once the feature is known.",
                ),
            ],
        ),
        "affected": Choice(OUTCOMES, OUTCOMES[changed @ [1, 2]]),
        "means": [x.mean(), y.mean(), (x * y).mean()],
        "variances": [x.var(), y.var()],
        "before": before,
        "rows": rows,
        "recoded": recoded,
    }
