from typing import Any

import numpy as np

from grader.questions import Rubric

TARGETS = ["a crop's yield from rainfall", "fuel use from speed", "electricity demand from temperature"]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    best, floor = int(rng.integers(2, 4)), int(rng.integers(15, 30))
    degrees = np.array([1, 2, 3, 5, 7, int(rng.integers(9, 12))])
    falls = rng.integers(1, 3, 6).cumsum()
    training = floor - falls + 25 * np.maximum(degrees[best] - degrees, 0)
    gaps = rng.integers(3, 6, 6) + 12 * np.maximum(np.arange(6) - best, 0) ** 2
    return {
        "n": 10 * int(rng.integers(4, 7)),
        "target": str(rng.choice(TARGETS)),
        "folds": int(rng.choice([5, 10])),
        "degrees": degrees,
        "training": training.astype(float),
        "validation": (training + gaps).astype(float),
        "favourite": int(rng.choice(degrees[[0, -1]])),
    }


def solve(reference: Any, degrees: np.ndarray, validation: np.ndarray, favourite: int) -> dict[str, Any]:
    best = reference.choose_degree(degrees, validation, 0)
    if favourite < best:
        fault, sign = "underfits", "both its errors are high, and close together"
        data = "would do little, since a line cannot follow the curve however many examples it sees"
    else:
        fault, sign = "overfits", "its training error is low but its cross-validation error is far higher"
        data = "would help, since the same number of weights could then fit less of the noise"
    choice = f"degree {best}, which has the lowest error on examples left out of the fit"
    criteria = {
        f"Says that degree {favourite} {fault}": 1,
        f"Points out that {sign}": 1,
        f"Chooses {choice}": 1,
        f"Says that more examples {data}": 1,
    }
    model = f"Degree {favourite} {fault}: {sign}. I would use {choice}. More examples {data}."
    return {"advice": Rubric(criteria, model)}
