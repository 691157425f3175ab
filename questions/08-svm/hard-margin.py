from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require

# From one support vector to the other. Each gives weights with at most two decimal places.
GAPS = [(2, 2), (1, 2), (1, 3), (2, 4)]
GRID = np.indices((9, 9)).reshape(2, -1).T
OUTCOMES = [
    "It is on the wrong side of the boundary, so the present solution cannot stay.",
    "It is on the correct side but inside the margin, so the solution changes.",
    "It is on the correct side and outside the margin, so the solution stays.",
    "It is on the correct side but inside the margin, so the solution stays.",
    "It is on the correct side and outside the margin, so the solution changes.",
]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # Whole numbers spare two more fits: every other point is kept clear of the margin's edge, so there are no ties.
    gap = rng.permutation(rng.choice(GAPS)) * rng.choice([-1, 1], size=2)
    negative = rng.integers(3, 6, size=2) - gap // 2
    scores = 2 * (GRID - negative) @ gap / (gap @ gap) - 1
    beyond = [GRID[(side * scores > 1.3) & (side * scores < 4)] for side in (1, -1)]
    require(min(map(len, beyond)) >= 2)
    first, second = (rng.choice(points, size=2, replace=False) for points in beyond)
    X = np.vstack([rng.permutation([negative + gap, *first]), rng.permutation([negative, *second])])
    label, (low, high) = rng.choice([1, -1]), rng.choice([(-0.9, -0.1), (0.1, 0.9), (1.1, 2.5)])
    places = GRID[(low < label * scores) & (label * scores < high) & (GRID[:, None] != X).any(axis=2).all(axis=1)]
    require(len(places))
    return {"X": X, "y": np.repeat([1, -1], 3), "extra": rng.choice(places), "label": label}


def solve(reference: Any, X: np.ndarray, y: np.ndarray, extra: np.ndarray, label: int) -> dict[str, Any]:
    w, b = reference.fit_hard_margin(X, y)
    positive, negative = X[reference.support_vectors(X, y, w, b, 0.01)]
    plane, margin = np.append(w, b), reference.margin_width(X, w, b)
    fit = reference.functional_margins(extra, label, w, b)
    return {
        "plane": Number(
            plane,
            places=2,
            mistakes=[
                Mistake("labels-reversed", -plane, "The points labelled +1 should have positive scores."),
                Mistake("not-rescaled", plane * margin**2 / 2, "The boundary is right. Now check the scores' scale."),
                Mistake("bias-negated", plane * [1, 1, -1], "The score adds the bias. Check it on a support vector."),
            ],
        ),
        "margin": Number(
            margin,
            places=2,
            follows=follow("2 / norm([plane[0], plane[1]])"),
            mistakes=[
                Mistake("half-margin", margin / 2, "The margin reaches to both sides of the boundary."),
                Mistake("squared-norm", 2 / (w @ w), "A distance divides by the length of w, not by its square."),
            ],
        ),
        "added": Choice(
            OUTCOMES,
            OUTCOMES[int(fit > 0) + int(fit > 1)],
            follows=follow("sum(plane @ signed > [0, 1])", signed=label * np.append(extra, 1)),
        ),
        "positive": positive,
        "negative": negative,
        "fit": fit,
    }
