from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "x": (rng.choice([-2.0, 2.0, 3.0]), rng.choice([-2.0, -1.0, 2.0])),
        "y": (rng.choice([-2.0, 2.0, 3.0, 4.0]), rng.choice([-1.0, 1.0, 3.0])),
        "offset": rng.choice([-3.0, -2.0, -1.0, 1.0, 2.0, 3.0]),
        "factor": rng.choice([-3.0, -2.0, 2.0, 3.0]),
        "exponent": rng.integers(2, 4),
        "step": rng.choice([0.05, 0.1]),
    }


def solve(
    reference: Any,
    x: tuple[float, float],
    y: tuple[float, float],
    offset: float,
    factor: float,
    exponent: int,
    step: float,
) -> dict[str, Any]:
    u = reference.dual_add(reference.dual_multiply(x, y), (offset, 0.0))
    power, term = reference.dual_power(x, exponent), reference.dual_multiply((factor, 0.0), y)
    v = reference.dual_add(power, term)
    # The second keeps the new point well away from the pole, where an estimate would mean nothing.
    require(1.5 < abs(v[0]) < 20 and abs(step * v[1]) < 0.22 * abs(v[0]))
    f, power_slope = reference.dual_divide(u, v), power[1] / x[1]
    return {
        "u": Number(
            u,
            places=0,
            mistakes=[Mistake("tangents-multiplied", (u[0], x[1] * y[1]), "The tangents of factors do not multiply.")],
        ),
        "v": Number(
            v,
            places=0,
            mistakes=[
                Mistake(
                    "power-without-the-chain-rule",
                    (v[0], power_slope + term[1]),
                    "The tangent of a power also depends on how fast its base changes.",
                )
            ],
        ),
        "f": Number(
            f,
            tolerance=0.006,  # Four significant digits leave a term above 10 with only 2 places.
            follows=follow("[u[0] / v[0], (u[1] * v[0] - u[0] * v[1]) / v[0] ** 2]"),
            mistakes=[
                Mistake("quotient-rule-backwards", (f[0], -f[1]), "The terms of your quotient rule are swapped."),
                Mistake("denominator-not-squared", (f[0], f[1] * v[0]), "Check the denominator of the quotient rule."),
            ],
        ),
        "estimate": Number(
            f[0] + step * f[1],
            tolerance=0.0015,  # Room for a pair that was rounded already.
            follows=follow("f[0] + step * f[1]", step=step),
            mistakes=[Mistake("whole-tangent-added", sum(f), "By what share of their tangents have the inputs moved?")],
        ),
        "power_slope": power_slope,
    }
