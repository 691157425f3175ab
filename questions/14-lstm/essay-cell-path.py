from typing import Any

import numpy as np

from grader.questions import Mistake, Number, Rubric


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"steps": 5 * int(rng.integers(3, 11)), "share": float(rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.5]))}


def solve(steps: int, share: float) -> dict[str, Any]:
    gate = share ** (1 / steps)
    criteria = {
        "From c(t) = f(t) c(t-1) + i(t) g(t), the derivative is the product of the m forget gates": 1,
        "For the Elman unit, each factor is the recurrent weight times the slope of tanh": 1,
        "The LSTM can hold f near 1, with no weight or slope in the way, while Elman factors are seldom near 1": 1,
        "Near 0 the forget gate is about 0.5, so the gradient halves at each step and vanishes": 1,
        "Otherwise there are more paths to add, from c(t-1) through h(t-1) into the gates and the candidate": 1,
    }
    model = f"""
        The update is c(t) = f(t) c(t-1) + i(t) g(t). None of f, i and g depends on c(t-1), so dc(t)/dc(t-1) = f(t), and
        by the chain rule dc(T)/dc(T-m) = f(T) f(T-1) ... f(T-m+1).

        For an Elman unit each factor is w (1 - h(t)^2), for the recurrent weight w. That is seldom near 1 for long, and
        it is small when the unit saturates, so the product tends to vanish or explode. The LSTM's factor has no weight
        and no slope in it. The unit can learn to hold f near 1 while it remembers, whatever value it stores.

        With weights and biases near 0, f is about 0.5. Over {steps} steps the gradient is multiplied by 0.5^{steps}, so
        there is almost no signal from which to learn to remember. A positive forget bias at the start avoids that.

        Without the assumption, c(t-1) also affects h(t-1), and so the gates and the candidate of step t. The
        derivatives along those paths are added to f(t).
    """
    mistakes = [
        Mistake("gate-for-bias", gate, "That is the gate's value. Which bias gives it?"),
        Mistake("one-step-only", np.log(share / (1 - share)), "The gate acts once at each of the steps."),
    ]
    return {
        "derivation": Rubric(criteria, model),
        "bias": Number(np.log(gate / (1 - gate)), places=2, tolerance=0.015, mistakes=mistakes),
        "gate": gate,
    }
