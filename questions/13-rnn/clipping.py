from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require

CHANGES = ["Neither step.", "Only the step clipped by norm.", "Only the step clipped by value.", "Both steps."]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    limit = float(rng.choice([3, 4, 5]))
    sizes = [rng.integers(1, limit), limit + rng.integers(1, 5), rng.integers(1, 9)]
    gradient = rng.permutation(sizes * np.array([rng.choice([-1.0, 1.0]), -1, rng.choice([-1, 1])]))
    return {
        "dw": gradient[:2],
        "db": gradient[2],
        "parameters": rng.integers(-4, 5, 3) / 2,
        "rate": float(rng.choice([0.1, 0.2, 0.5])),
        "limit": limit,
        "factor": float(rng.choice([0.2, 0.5, 2, 10])),
    }


def solve(
    reference: Any, dw: np.ndarray, db: float, parameters: np.ndarray, rate: float, limit: float, factor: float
) -> dict[str, Any]:
    def clipped(scale: float) -> list[np.ndarray]:
        gradients = {"w": scale * dw, "b": np.array([scale * db])}
        clips = reference.clip_by_norm, reference.clip_by_value
        return [np.concatenate(list(clip(gradients, limit).values())) for clip in clips]

    def step(gradient: np.ndarray) -> np.ndarray:
        return parameters - rate * gradient

    gradient, length = np.append(dw, db), reference.global_norm({"w": dw, "b": db})
    require(abs(factor * length - limit) > 0.1)
    (shortened, boxed), rescaled = clipped(1), clipped(factor)
    changed = [not np.allclose(old, new, atol=1e-4) for old, new in zip([shortened, boxed], rescaled, strict=True)]
    apart = np.append(*(reference.clip_by_norm({"": each}, limit)[""] for each in (dw, db)))
    uphill = "Gradient descent steps against the gradient."
    return {
        "length": Number(
            length,
            places=2,
            mistakes=[Mistake("norms-added", np.hypot(*dw) + abs(db), "Take all the entries as one vector.")],
        ),
        "by_norm": Number(
            step(shortened),
            places=2,
            follows=follow("p - g / maximum(length, c)", p=parameters, g=rate * limit * gradient, c=limit),
            mistakes=[
                Mistake("each-array-clipped-alone", step(apart), "One factor serves the weights and the bias alike."),
                Mistake("scaled-to-length-one", step(gradient / length), "The clipped norm should equal the limit."),
                Mistake("uphill", step(-shortened), uphill),
            ],
        ),
        "by_value": Number(
            step(boxed),
            places=2,
            mistakes=[
                Mistake("clipped-above-only", step(np.minimum(gradient, limit)), "The limit holds on both sides."),
                Mistake("uphill", step(-boxed), uphill),
            ],
        ),
        "scaled": Choice(CHANGES, CHANGES[changed[0] + 2 * changed[1]]),
        "shortened": shortened,
        "boxed": boxed,
        "rescaled": rescaled,
    }
