from typing import Any

import numpy as np

from grader.questions import Rubric

TASKS = [
    "tells ripe fruit from unripe",
    "detects faulty bearings",
    "tells two kinds of cell apart",
    "flags forged notes",
]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "task": rng.choice(TASKS),
        "k": rng.choice([3, 5, 7]),
        "useful": rng.integers(2, 6),
        "added": rng.choice([150, 200, 300, 400]),
        "rows": rng.choice([400, 500, 600, 800]),
        "before": rng.integers(90, 97),
        "after": rng.integers(56, 66),
    }


def solve(k: int, useful: int, added: int) -> dict[str, Any]:
    return {
        "why": Rubric(
            {
                "Every feature counts equally in the distance, so the many useless ones swamp the useful ones": 1,
                "The nearest examples are then nearest by chance, so their labels say little about the query's": 1,
                "Doubling will not do: the data needed grows far faster (exponentially) with the dimension": 1,
                "A definite method that selects, weights or combines features by how well they predict the label": 1,
            },
            f"The squared distance is a sum over the features, and each counts equally. The {added} useless terms "
            f"swamp the {useful} useful ones, so all examples are about equally far away. The nearest {k} are then "
            "nearest mostly by chance, and their labels say little about the query's. Twice the data would barely "
            "help, since the number of examples needed to keep neighbours close grows exponentially with the "
            "dimension. Select features instead: rank them by mutual information with the label on the training "
            "data, say, and choose how many to keep by validation.",
        )
    }
