from typing import Any

import numpy as np

from grader.questions import Rubric

TASKS = ["fraudulent payments", "faulty welds", "unwanted email", "diseased leaves", "damaged parcels"]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    validation = rng.integers(20, 31)
    return {
        "task": rng.choice(TASKS),
        "training": rng.choice([1, 2, validation - 2, validation - 1]),
        "validation": validation,
        "attainable": rng.integers(4, 9),
    }


def solve(training: int, validation: int, attainable: int) -> dict[str, Any]:
    if training < attainable:
        criteria = [
            "Names variance, from the gap between the training and validation errors",
            "Chooses bagging",
            "Says that trees are fitted to bootstrap samples, and vote",
            "Says that the trees make different errors, which partly cancel",
        ]
        model = (
            f"The trouble is variance: the error is {training}% in training but {validation}% on new data, so the tree "
            "has fitted accidents of its sample. Bagging is aimed at that. It fits each tree to its own bootstrap "
            "sample, and takes a vote. The trees fit different accidents, so their errors partly cancel."
        )
    else:
        criteria = [
            "Names bias, from the high training error",
            "Chooses AdaBoost",
            "Says that trees are fitted in turn, with more weight on the examples that were wrong",
            "Says that later trees correct earlier ones, or that together they fit more than one tree can",
        ]
        model = (
            f"The trouble is bias: even the training error, {training}%, is far above the attainable {attainable}%, "
            "and new data adds little to it. AdaBoost is aimed at that. It fits trees in turn, each time with more "
            "weight on the examples that the last one got wrong. Later trees make up for earlier ones, so their "
            "weighted vote can fit a boundary that no one of them can."
        )
    return {"advice": Rubric(dict.fromkeys(criteria, 1), model)}
