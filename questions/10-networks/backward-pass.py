from typing import Any

import numpy as np
from _arrows import arrows

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x, W = rng.choice([-2.0, -1.0, 2.0, 3.0], 2, replace=False), rng.choice([-2.0, -1.0, 1.0, 2.0], (2, 3))
    sums = rng.permutation([-rng.integers(1, 4), *rng.choice([1, 2, 3, 4], 2, replace=False)])
    b, v = sums - x @ W, rng.choice([-3.0, -2.0, -1.0, 1.0, 2.0, 3.0], 3, replace=False)
    require(np.abs(b).max() <= 6)
    target = np.maximum(sums, 0) @ v + rng.choice([-3, -2, -1, 1, 2, 3])
    return {"x": x, "W": W, "b": b, "v": v, "target": target, "edges": arrows(W, v)}


def solve(reference: Any, x: np.ndarray, W: np.ndarray, b: np.ndarray, v: np.ndarray, target: float) -> dict[str, Any]:
    parameters = {"W1": W, "b1": b, "W2": v[:, None], "b2": np.zeros(1)}
    _, gradients = reference.loss_and_gradients(parameters, ["relu", "identity"], x[None], np.array([[target]]))
    dv, db, dy = gradients["W2"][:, 0], gradients["b1"], gradients["b2"][0]
    sums = x @ W + b
    hidden = reference.relu(sums)

    def slips_at_the_loss(gradient: np.ndarray) -> list[Mistake]:
        return [
            Mistake("factor-two-lost", gradient / 2, "This loss has no half in front. Differentiate the square again."),
            Mistake("error-reversed", -gradient, "The signs are reversed. A gradient points to where the loss grows."),
        ]

    return {
        "hidden": Number(
            hidden,
            places=0,
            mistakes=[Mistake("activation-not-applied", sums, "These are the weighted sums, before the activation.")],
        ),
        "dv": Number(
            dv, places=0, follows=follow("2 * (hidden @ v - t) * hidden", v=v, t=target), mistakes=slips_at_the_loss(dv)
        ),
        "db": Number(
            db,
            places=0,
            follows=follow("2 * (hidden @ v - t) * v * (hidden > 0)", v=v, t=target),
            mistakes=[
                *slips_at_the_loss(db),
                Mistake("activation-skipped", dy * v, "The gradient must also pass back through each unit's ReLU."),
            ],
        ),
        "dW": Number(gradients["W1"], places=0, follows=follow("outer(x, db)", x=x)),
        "sums": sums,
        "output": hidden @ v,
        "dy": dy,
    }
