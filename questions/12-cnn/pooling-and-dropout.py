from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "X": rng.choice(np.arange(-3.0, 10), (3, 3), replace=False),
        "mask": rng.permutation([0, 1, 1, 1]).reshape(2, 2),
        "p": rng.choice([0.2, 0.6, 0.75]),
        "upstream": rng.choice([-4.0, -3.0, -2.0, 1.0, 2.0, 4.0, 6.0], (2, 2), replace=False),
    }


def solve(reference: Any, X: np.ndarray, mask: np.ndarray, p: float, upstream: np.ndarray) -> dict[str, Any]:
    pooled, pool_cache = reference.pool_forward(X[None, None], (2, 2), 1)
    pooled, kept = pooled[0, 0], mask == 1
    require(len(set(pooled[kept])) == 2)  # So that one entry wins two of the three windows that count.
    output, dropout_cache = reference.dropout_forward(pooled, p, kept)
    dpooled = reference.dropout_backward(upstream, dropout_cache)
    dX = reference.pool_backward(dpooled[None, None], pool_cache)[0, 0]
    require(np.count_nonzero(dX.round(3)) == 2)  # Or its two shares cancel.
    assigned = np.zeros_like(X)
    for winner, share in zip(pooled[kept], dpooled[kept], strict=True):
        assigned[winner == X] = share
    as_keep = "Your scale takes the probability for that of keeping an entry."
    return {
        "pooled": Number(pooled, places=0),
        "output": Number(
            output,
            places=2,
            follows=follow("pooled * mask / (1 - p)", mask=mask, p=p),
            mistakes=[
                Mistake("dropout-not-inverted", pooled * mask, "Inverted dropout also rescales what it keeps."),
                Mistake("p-as-keep-probability", pooled * mask / p, as_keep),
            ],
        ),
        "dX": Number(
            dX,
            places=2,
            mistakes=[
                Mistake("dropout-gradient-unscaled", dX * (1 - p), "Dropout does more to an entry than keep it."),
                Mistake("p-as-keep-probability", dX * (1 - p) / p, as_keep),
                Mistake(
                    "pool-gradient-assigned", assigned, "An entry that wins two windows has two paths to the loss."
                ),
            ],
        ),
        "dpooled": dpooled,
    }
