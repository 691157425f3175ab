from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require

EFFECTS = ["It would stay the same.", "It would double.", "It would be four times as large.", "It would be halved."]
SCALE_FREE = r"Then $\hat{m}$ and $\sqrt{\hat{v} }$ change by the same factor, so each step stays the same."
CHANGES = {
    "both gradients were doubled": (0, SCALE_FREE),
    "both gradients were halved": (0, SCALE_FREE),
    "both gradients and the learning rate were all doubled": (
        1,
        "The scale of the gradients cancels, and that of the learning rate does not, so each step doubles.",
    ),
    "both gradients were doubled and the learning rate were halved": (
        3,
        "The scale of the gradients cancels, and that of the learning rate does not, so each step is halved.",
    ),
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "start": float(rng.integers(1, 6)),
        "gradients": rng.choice([-6.0, -5.0, -4.0, -3.0, -2.0, 2.0, 3.0, 4.0, 5.0, 6.0], 2, replace=False),
        "rate": rng.choice([0.2, 0.4, 0.5]),
        "beta1": rng.choice([0.6, 0.7]),
        "beta2": rng.choice([0.8, 0.9]),
        "change": rng.choice(list(CHANGES)),
    }


def solve(
    reference: Any, start: float, gradients: np.ndarray, rate: float, beta1: float, beta2: float, change: str
) -> dict[str, Any]:
    betas = np.array([beta1, beta2])

    def run(numbers: list[float], betas: np.ndarray) -> np.ndarray:
        """A row (w, m, v) for each step."""
        state, rows = ({"w": start}, {"w": 0.0}, {"w": 0.0}), []
        for t, gradient in zip(numbers, gradients, strict=True):
            state = reference.adam_step(state[0], {"w": gradient}, *state[1:], t, rate, *betas, epsilon=0)
            rows.append([each["w"] for each in state])
        return np.array(rows)

    rows = run([1, 2], betas)
    weights, raw = rows[:, 0], rows[:, 1:]
    require(abs(raw[1, 0]) > 0.1)  # A step of 0 would both double and stay the same.
    unbiased = raw / (1 - betas ** [[1], [2]])
    effect, reason = CHANGES[change]
    return {
        "averages": Number(
            raw[1],
            places=2,
            mistakes=[
                Mistake("shares-swapped", run([1, 2], 1 - betas)[1, 1:], "The decay multiplies the old average."),
                Mistake("corrected-averages-returned", unbiased[1], "These are already corrected for bias."),
            ],
        ),
        "corrected": Number(
            unbiased[1],
            places=2,
            follows=follow("averages / (1 - betas ** 2)", betas=betas),
            mistakes=[
                Mistake("correction-ignores-t", raw[1] / (1 - betas), "The correction changes from step to step.")
            ],
        ),
        "weight": Number(
            weights[1],
            places=2,
            follows=follow("first - rate * corrected[0] / sqrt(corrected[1])", first=weights[0], rate=rate),
            mistakes=[
                Mistake("first-step-left-out", start + weights[1] - weights[0], "The weight also moves at step 1."),
                Mistake("steps-added", 2 * start - weights[1], "Your weight moves uphill."),
            ],
        ),
        "effect": Choice(EFFECTS, EFFECTS[effect]),
        "raw": raw,
        "unbiased": unbiased,
        "weights": weights,
        "reason": reason,
    }
