from typing import Any

import numpy as np

from grader.questions import Code, Mistake

SLOPES = {
    "sigmoid": "1 / (2 + 2 * np.cosh(Z))",
    "tanh": "1 / np.cosh(Z) ** 2",
    "softplus": "np.exp(Z) / (1 + np.exp(Z))",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"activation": rng.choice(list(SLOPES)), "limit": rng.integers(5, 16) / 100, "axis": rng.integers(2)}


def arguments(rng: np.random.Generator) -> tuple[np.ndarray]:
    return (rng.uniform(-5, 5, rng.choice([4, 5, 6, 7], 2, replace=False)).round(2),)


def solve(reference: Any, activation: str, limit: float, axis: int) -> dict[str, Any]:
    def saturated(Z: np.ndarray) -> np.ndarray:
        return reference.slope(Z, activation) < limit

    source = f"""
        def saturation(Z):
            slopes = {SLOPES[activation]}
            saturated = slopes < {limit}
            return saturated.mean(axis={axis})
    """
    mistakes = [
        Mistake("wrong-axis", lambda Z: saturated(Z).mean(1 - axis), "You average along the other axis."),
        Mistake("count-for-fraction", lambda Z: saturated(Z).sum(axis), "These are counts, and not fractions."),
        Mistake(
            "output-for-slope",
            lambda Z: (reference.activate(Z, activation) < limit).mean(axis),
            "You compare the unit's output with the limit, and not its slope.",
        ),
    ]
    return {
        "function": Code(
            source,
            arguments=arguments,
            expected=lambda Z: saturated(Z).mean(axis),
            # Softplus and its slope are nearly equal where both are small.
            mistakes=mistakes[:2] if activation == "softplus" else mistakes,
        )
    }
