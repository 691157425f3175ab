from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x = np.sort(rng.choice(np.arange(-2.0, 4.0), 3, replace=False))
    w = rng.choice([-2.0, -1.0, 1.0, 2.0, 3.0], 2)
    half_life, divisor = int(rng.integers(2, 4)), int(rng.integers(2, 5))
    return {
        "x": x,
        "y": w[0] + w[1] * x + rng.choice([-3, -2, -1, 1, 2, 3], 3),
        "w": w,
        "first": round(rng.choice([0.05, 0.1]) * divisor, 2),
        "half_life": half_life,
        "taken": half_life * (divisor - 1),
    }


def solve(
    reference: Any, x: np.ndarray, y: np.ndarray, w: np.ndarray, first: float, half_life: int, taken: int
) -> dict[str, Any]:
    X = reference.add_intercept(x[:, None])
    before, gradient = reference.squared_error(X, y, w), reference.squared_error_gradient(X, y, w)
    rate, next_rate = (reference.robbins_monro_step_size(k, first, half_life) for k in (taken, taken + 1))
    moved = w - rate * gradient
    after = reference.squared_error(X, y, moved)
    require(np.abs(gradient).min() > 1 and 1 < after < 50)
    summed = "The loss is a sum over the examples, not a mean."
    return {
        "before": Number(before, places=0, mistakes=[Mistake("mean-loss", before / 3, summed)]),
        "gradient": Number(
            gradient,
            places=0,
            mistakes=[
                Mistake("gradient-without-two", gradient / 2, "Differentiating a square brings down a factor."),
                Mistake("gradient-downhill", -gradient, "The gradient points uphill. Check the residuals' signs."),
                Mistake("mean-loss", gradient / 3, summed),
            ],
        ),
        "moved": Number(
            moved,
            places=2,
            follows=follow("w - rate * gradient", w=w, rate=rate),
            mistakes=[
                Mistake("step-uphill", w + rate * gradient, "Descent moves against the gradient."),
                Mistake("steps-that-never-change", w - first * gradient, "The step size has shrunk since step 0."),
                Mistake("steps-numbered-from-one", w - next_rate * gradient, "The first step is step 0, not step 1."),
            ],
        ),
        "after": Number(
            after,
            places=2,
            tolerance=0.02,
            follows=follow("sum((X @ moved - y) ** 2)", X=X, y=y),
            mistakes=[Mistake("mean-loss", after / 3, summed)],
        ),
        "rate": rate,
        "residuals": X @ w - y,
        "new_residuals": X @ moved - y,
    }
