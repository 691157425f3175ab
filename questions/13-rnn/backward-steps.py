from typing import Any

import numpy as np
from _states import NEW_STATE, NO_SLOPE, STATES, network_through

from grader.questions import Mistake, Number, follow


def draw(rng: np.random.Generator) -> dict[str, Any]:
    activation = str(rng.choice(list(STATES)))
    return {
        "activation": activation,
        "w": float(rng.choice([-1.5, -0.8, -0.5, 0.5, 0.8, 1.5])),
        "states": rng.choice(STATES[activation], 4, replace=False),
        "outside": rng.choice([-2.0, -1.0, 1.0, 2.0], 3),
    }


def solve(reference: Any, activation: str, w: float, states: np.ndarray, outside: np.ndarray) -> dict[str, Any]:
    _, cache = reference.elman_forward(*network_through(states[:, None], np.array([[w]]), activation))
    gradients = reference.elman_backward(outside.reshape(1, 3, 1), cache)
    deltas = gradients["xs"].ravel()  # As the input weight is 1.
    slopes = reference.activation_slope(states[1:], activation)
    unsloped = [np.polyval(outside[t:][::-1], w) for t in range(3)]
    return {
        "deltas": Number(
            deltas,
            tolerance=0.003,
            mistakes=[
                Mistake("no-path-through-time", outside * slopes, "A state also affects the loss through later steps."),
                Mistake("slope-left-out", unsloped, NO_SLOPE),
            ],
        ),
        "recurrent": Number(
            gradients["W_h"].item(),
            tolerance=0.004,
            follows=follow("deltas @ before", before=states[:-1]),
            mistakes=[
                Mistake("gradient-from-the-new-state", deltas @ states[1:], NEW_STATE),
                Mistake("initial-state-left-out", deltas[1:] @ states[1:-1], "The first step used the weight too."),
            ],
        ),
        "initial": Number(
            gradients["h0"].item(),
            tolerance=0.004,
            follows=follow("w * deltas[0]", w=w),
            mistakes=[Mistake("weight-left-out", deltas[0], "What lies between that state and the next step?")],
        ),
        "slopes": slopes,
    }
