from typing import Any

import numpy as np
from _states import NEW_STATE, NO_SLOPE, STATES, network_through

from grader.questions import Choice, Mistake, Number, follow, require

VERDICTS = ["It must vanish.", "It may vanish, or it may not.", "It must explode.", "It must keep its length."]
WEIGHTS = {"tanh": (-0.9, -0.6, -0.4, 0.3, 0.5, 0.8), "sigmoid": (-3.0, -2.0, -1.0, 1.0, 2.0, 4.0)}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    activation = str(rng.choice(list(STATES)))
    return {
        "activation": activation,
        "W_h": rng.choice(WEIGHTS[activation], (2, 2), replace=False),
        "states": rng.choice(STATES[activation], (3, 2), replace=False),
        "last": rng.choice([-3.0, -2.0, 2.0, 3.0], 2),
    }


def solve(reference: Any, activation: str, W_h: np.ndarray, states: np.ndarray, last: np.ndarray) -> dict[str, Any]:
    network = network_through(states, W_h, activation)
    gradients = reference.elman_backward(np.array([[0 * last, last]]), reference.elman_forward(*network)[1])
    deltas = gradients["xs"][0]  # As the input weights are the identity.
    slopes = reference.activation_slope(states[1:], activation)
    middle, norms = deltas[1] @ W_h, reference.gradient_norms(last[None], *network)
    bound, steepest = reference.growth_bound(W_h, activation), reference.growth_bound(np.eye(2), activation)
    require(abs(bound - 1) > 0.03)

    def back_from(gradient: np.ndarray, step: int) -> list[Mistake]:
        return [
            Mistake("not-transposed", W_h @ deltas[step], "Going back, each weight is crossed in the other direction."),
            Mistake("slope-left-out", gradient @ W_h, NO_SLOPE),
        ]

    final_term = np.outer(deltas[1], states[1])
    return {
        "middle": Number(middle, tolerance=0.003, mistakes=back_from(last, 1)),
        "initial": Number(
            gradients["h0"][0],
            tolerance=0.003,
            follows=follow("(middle * slope) @ W", slope=slopes[0], W=W_h),
            mistakes=back_from(middle, 0),
        ),
        "recurrent": Number(
            gradients["W_h"],
            tolerance=0.003,
            follows=follow("outer(middle * slope, h0) + rest", slope=slopes[0], h0=states[0], rest=final_term),
            mistakes=[
                Mistake("last-step-only", final_term, "Both steps used these weights."),
                Mistake("gradient-from-the-new-state", deltas.T @ states[1:], NEW_STATE),
                Mistake("gradient-transposed", gradients["W_h"].T, "A row belongs to the unit that receives."),
            ],
        ),
        "ratio": Number(
            norms[0] / norms[2],
            tolerance=0.002,
            follows=follow("norm(initial) / size", size=norms[2]),
            mistakes=[Mistake("squared-lengths", (norms[0] / norms[2]) ** 2, "A length needs a square root.")],
        ),
        "bound": Number(
            bound,
            places=2,
            mistakes=[
                Mistake(
                    "bound-from-eigenvalues",
                    steepest * np.abs(np.linalg.eigvals(W_h)).max(),
                    "The eigenvalues of the matrix itself are not its singular values.",
                )
            ],
        ),
        "verdict": Choice(VERDICTS, VERDICTS[bound > 1], follows=follow("bound > 1")),
        "slopes": slopes,
        "deltas": deltas,
        "norms": norms,
        "steepest": steepest,
    }
