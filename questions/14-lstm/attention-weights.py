from typing import Any

import numpy as np
from _cells import attend

from grader.questions import Choice, Mistake, Number, follow, require

LIMITS = [*(f"The value at position {s}." for s in (1, 2, 3)), "The plain mean of the values.", "The zero vector."]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    query = rng.choice([-1.0, -0.5, 0.5, 1.0], 2)
    keys, values = rng.integers(-2, 3, (3, 2)).astype(float), rng.integers(-3, 4, (3, 2)).astype(float)
    require(len(set(keys @ query)) == 3 and np.ptp(keys @ query) <= 3)
    require(len({*map(tuple, values), tuple(values.mean(axis=0)), (0, 0)}) == len(LIMITS))
    return {"query": query, "keys": keys, "values": values, "change": str(rng.choice(["grow", "reverse", "shrink"]))}


def solve(reference: Any, query: np.ndarray, keys: np.ndarray, values: np.ndarray, change: str) -> dict[str, Any]:
    context, alpha = attend(reference, query, keys, values)
    scores, scaled = keys @ query, attend(reference, query / np.sqrt(2), keys, values)[1]
    end = {"grow": "argmax", "reverse": "argmin"}.get(change)
    return {
        "alpha": Number(
            alpha,
            mistakes=[
                Mistake("scores-scaled", scaled, "This attention does not divide by the root of the key size."),
                Mistake("no-softmax", scores, "These are the scores. Weights are positive, and add up to 1."),
            ],
        ),
        "context": Number(
            context,
            places=2,
            follows=follow("alpha @ values", values=values),
            mistakes=[
                Mistake(
                    "keys-averaged", alpha @ keys, "The keys only decide the weights. What is it that they weight?"
                ),
                Mistake("divided-again", context / 3, "The weights add up to 1 already, so do not divide again."),
            ],
        ),
        "limit": Choice(
            LIMITS,
            LIMITS[getattr(alpha, end)() if end else 3],
            shuffle=False,
            follows=follow(f"{end}(alpha)") if end else None,
        ),
        "scores": scores,
        "powers": np.exp(scores),
    }
