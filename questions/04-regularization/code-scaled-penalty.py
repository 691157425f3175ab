from typing import Any

import numpy as np

from grader.questions import Code, Mistake

PENALISED = {"first": ("1:", slice(1, None)), "last": (":-1", slice(-1))}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    l1, l2 = rng.choice([0.2, 0.5, 1.5, 2.0, 3.0, 4.0, 5.0], 2, replace=False)
    return {"l1": l1, "l2": l2, "spared": str(rng.choice(list(PENALISED)))}


def arguments(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    n, d = rng.integers(4, 7), rng.integers(3, 5)
    X = np.column_stack([rng.choice(12, n, replace=False) for _ in range(d)]).astype(float)
    return X, rng.choice([-2.0, -1.5, -0.5, 0.5, 1.0, 3.0], d)


def solve(reference: Any, l1: float, l2: float, spared: str) -> dict[str, Any]:
    written, kept = PENALISED[spared]

    def of(v: np.ndarray) -> float:
        # With no examples, the loss is its penalty alone.
        return reference.elastic_net_loss(np.empty((0, len(v))), np.empty(0), 0, v, l1, l2)

    def scales(X: np.ndarray) -> np.ndarray:
        return reference.column_statistics(X)[1]

    solution = f"""
        def penalty(X, w):
            v = (w * X.std(axis=0))[{written}]
            return {l1:g} * np.abs(v).sum() + {l2:g} * (v**2).sum()
    """
    return {
        "penalty": Code(
            solution,
            arguments=arguments,
            expected=lambda X, w: of((w * scales(X))[kept]),
            mistakes=[
                Mistake(
                    "weights-scaled-the-wrong-way",
                    lambda X, w: of((w / scales(X))[kept]),
                    "If a feature is divided by a number, what must happen to its weight to keep the predictions?",
                ),
                Mistake(
                    "divisor-n-minus-one",
                    lambda X, w: of((w * X.std(axis=0, ddof=1))[kept]),
                    "The standard deviation divides by the number of examples itself.",
                ),
                Mistake("no-feature-spared", lambda X, w: of(w * scales(X)), "One feature is left out of both sums."),
            ],
        )
    }
