import math
from typing import Any

import numpy as np

from grader.questions import Mistake, Number, Rubric, require

WEIGHTS = {"tanh": (0.5, 0.6, 0.7, 0.75, 0.8, 0.85), "sigmoid": (1.6, 2.0, 2.4, 2.8, 3.0, 3.2)}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    activation = str(rng.choice(list(WEIGHTS)))
    w = rng.choice(WEIGHTS[activation]) * rng.choice([-1, 1])
    return {"activation": activation, "w": w, "threshold": float(rng.choice([0.05, 0.02, 0.01, 0.005, 0.001]))}


def solve(reference: Any, activation: str, w: float, threshold: float) -> dict[str, Any]:
    gamma = reference.growth_bound(np.array([[w]]), activation)
    crossing = math.log(threshold) / math.log(gamma)
    require(abs(crossing - round(crossing)) > 0.05)
    slope = "1 - h(t)^2" if activation == "tanh" else "h(t) (1 - h(t))"
    steepest = gamma / abs(w)
    criteria = {
        f"One step: dh(t)/dh(t-1) is w_h times the slope {slope}": 1,
        "By the chain rule, m steps give the product of m such factors": 1,
        f"The slope is at most {steepest:g}, so the size is at most {gamma:g}^m": 1,
        "The gradient from early inputs shrinks exponentially, so recent ones dominate what is learnt": 1,
        "A larger w_h is no reliable cure: the gradient may explode, or the unit saturates and it still vanishes": 1,
    }
    model = f"""
        One step gives dh(t)/dh(t-1) = w_h s(t), where s(t) = {slope} is the slope of the activation. By the chain
        rule, dh(T)/dh(T-m) = w_h^m s(T) s(T-1) ... s(T-m+1).

        Each slope is positive and at most {steepest:g}, which it reaches at a pre-activation of 0. So each factor has
        a size of at most {gamma:g}, and the product at most {gamma:g}^m.

        The input of step T-m affects the loss only through this product. Its share of the weights' gradients falls
        exponentially with m and is swamped by that of recent inputs, so distant causes are hardly learnt.

        With ten times the weight the bound is {10 * gamma:g}^m, but it is only an upper bound. Where the slopes stay
        steep, the gradient explodes. Where the large weight saturates the unit, the slopes are near 0 and it still
        vanishes.
    """
    short = Mistake("rounded-down", math.floor(crossing), "After that many steps the bound is still just too large.")
    return {
        "derivation": Rubric(criteria, model),
        "steps": Number(math.ceil(crossing), places=0, mistakes=[short]),
        "gamma": gamma,
        "crossing": crossing,
    }
