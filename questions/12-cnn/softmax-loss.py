from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

CLASSES = "ABC"


def draw(rng: np.random.Generator) -> dict[str, Any]:
    scores = np.array([rng.choice([-1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0], 3, replace=False) for _ in range(2)])
    return {"scores": scores, "classes": rng.choice(list(CLASSES), 2, replace=False).tolist()}


def solve(reference: Any, scores: np.ndarray, classes: list[str]) -> dict[str, Any]:
    labels = np.array([CLASSES.index(name) for name in classes])
    probabilities, one_hot = reference.softmax(scores), np.eye(3)[labels]
    chosen = probabilities[[0, 1], labels]
    require(chosen.min() > 0.12)  # The logarithm of a smaller one would magnify its rounding.
    loss, cache = reference.cross_entropy_forward(scores, labels)
    gradient = reference.cross_entropy_backward(1.0, cache)
    over_the_batch = reference.softmax(scores.reshape(1, -1))
    return {
        "probabilities": Number(
            probabilities,
            mistakes=[Mistake("softmax-over-the-batch", over_the_batch, "Each row should add up to 1 on its own.")],
        ),
        "loss": Number(
            loss,
            places=2,
            follows=follow(f"-(ln(probabilities[0][{labels[0]}]) + ln(probabilities[1][{labels[1]}])) / 2"),
            mistakes=[
                Mistake("summed-loss", 2 * loss, "This is the sum over the batch, and the loss is a mean."),
                Mistake("common-logarithm", loss / np.log(10), "The logarithm is the natural one, not to base 10."),
                Mistake("loss-in-bits", loss / np.log(2), "The logarithm is the natural one, not to base 2."),
            ],
        ),
        "gradient": Number(
            gradient,
            follows=follow("(probabilities - one_hot) / 2", one_hot=one_hot),
            mistakes=[
                Mistake("gradient-of-the-summed-loss", 2 * gradient, "This is the gradient of a sum, not of a mean."),
                Mistake("gradient-reversed", -gradient, "Does a higher score for the true class raise the loss?"),
            ],
        ),
        "exponentials": np.exp(scores),
        "chosen": chosen,
    }
