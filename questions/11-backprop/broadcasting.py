from typing import Any

import numpy as np

from grader.questions import Mistake, Number

ENTRIES = [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0, 4.0]
SHAPES = [(3,), (2, 1)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    w, b = (rng.choice(ENTRIES, SHAPES[at], replace=False) for at in rng.permutation(2))
    return {"X": rng.choice(ENTRIES, (2, 3)), "w": w, "b": b, "upstream": rng.choice(ENTRIES, (2, 3))}


def solve(reference: Any, X: np.ndarray, w: np.ndarray, b: np.ndarray, upstream: np.ndarray) -> dict[str, Any]:
    dproduct, db = reference.add_backward(upstream, X * w, b)
    dX, dw = reference.multiply_backward(dproduct, X, w)

    def averaged(gradient: np.ndarray) -> Mistake:
        hint = "You average over the uses of an entry. Each use is another path to the loss."
        return Mistake("averaged-over-copies", gradient * gradient.size / X.size, hint)

    def with_itself(gradient: np.ndarray) -> Mistake:
        return Mistake("factor-with-itself", gradient, "The slope of a product in one factor is not that same factor.")

    summed = reference.unbroadcast(upstream, w.shape)
    return {
        "db": Number(db.ravel(), places=0, mistakes=[averaged(db)]),
        "dw": Number(
            dw.ravel(),
            places=0,
            mistakes=[
                averaged(dw),
                with_itself(summed * w),
                Mistake("product-taken-for-a-sum", summed, "You treat w as if it were added, but it multiplies."),
            ],
        ),
        "dX": Number(dX, places=0, mistakes=[with_itself(upstream * X)]),
    }
