from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x, y = rng.integers(1, 5, size=3), rng.integers(-3, 10, size=3)
    return {"x": x, "y": y, "lam": rng.integers(1, 6), "new": rng.integers(5, 9)}


# In a topic that is named after an assignment, an argument `reference` gives that assignment's solutions.
def solve(x: np.ndarray, y: np.ndarray, lam: int, new: int) -> dict[str, Any]:
    xy, xx = x @ y, x @ x
    weight = xy / (xx + lam)
    unpenalised = Mistake("no-penalty", xy / xx, "This is least squares. The penalty also has a derivative.")
    return {
        "weight": Number(weight, mistakes=[unpenalised]),
        "prediction": Number(weight * new, places=2, follows=follow("weight * new", new=new)),
        "xy": xy,
        "xx": xx,
    }
