from typing import Any

import numpy as np
from _statements import singles

from grader.questions import Mistake, Number, require

STATEMENTS = {
    "Fully connected layers without activation functions, however many, can only compute an affine function.": (
        True,
        "Affine maps compose to one.",
    ),
    "Gradients tend to shrink as they pass back through many sigmoid layers.": (True, "Each slope is at most 1/4."),
    "Under plain descent, two units of a layer with the same bias and weights, in and out, always stay identical.": (
        True,
        "They get the same gradients.",
    ),
    "If a ReLU unit's weighted sum is negative for every example, no gradient passes back through it.": (
        True,
        "Its slope is 0 there.",
    ),
    "Two runs of descent from different initial weights can end at different losses.": (
        True,
        "The loss is not convex.",
    ),
    "The derivative of softplus is the sigmoid.": (True, "Both are $e^z / (1 + e^z)$."),
    "Adding a share of the previous step (momentum) lengthens the steps while the gradient keeps its direction.": (
        True,
        "Successive gradients add up.",
    ),
    "One step of stochastic descent can raise the loss on the whole training set.": (
        True,
        "It heeds only one example.",
    ),
    "Early stopping keeps the weights from the epoch with the lowest training loss.": (
        False,
        "It watches the validation loss.",
    ),
    "The time that a network of a given size takes to predict grows with the size of its training set.": (
        False,
        "It uses only its weights.",
    ),
    "One threshold unit can compute XOR of its two inputs if its weights are large enough.": (
        False,
        "Its boundary is still a line.",
    ),
    "The slope of a tanh unit is steepest when its output is close to 1.": (False, "It is nearly flat there."),
    "Doubling the widths of two adjacent, fully connected layers doubles the number of weights between them.": (
        False,
        "There are four times as many.",
    ),
    "Of two networks, the one with the lower training loss always has the lower loss on new data.": (
        False,
        "It may have overfitted.",
    ),
    "Adam needs the second derivatives of the loss in order to scale its steps.": (False, "It uses squared gradients."),
    "Raising the learning rate is sure to make training converge in fewer epochs.": (
        False,
        "Long steps can diverge.",
    ),
}
POOL = singles(STATEMENTS)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    examples, batch_size = 50 * rng.integers(6, 20), rng.choice([32, 64, 128])
    require(examples % batch_size)
    return {"statements": POOL.draw(rng), "examples": examples, "batch_size": batch_size, "epochs": rng.integers(3, 10)}


def solve(reference: Any, statements: list[str], examples: int, batch_size: int, epochs: int) -> dict[str, Any]:
    batches = len(reference.make_batches(np.arange(examples), batch_size))
    dropped = Mistake("remainder-dropped", epochs * (batches - 1), "The short last batch brings an update too.")
    return {
        "true": POOL.answer(statements),
        "updates": Number(epochs * batches, places=0, mistakes=[dropped]),
        "verdicts": POOL.explained(statements),
        "batches": batches,
    }
