from typing import Any

import numpy as np

from grader.questions import Mistake, Number, require

LABELS = np.array(["no", "yes"])


def draw(rng: np.random.Generator) -> dict[str, Any]:
    x = np.cumsum(rng.integers(1, 10, size=8)).astype(float)
    require(np.diff(np.sort(abs(x - x[:, None]))[:, :5]).all())  # No ties among anyone's nearest four.
    # One class lies mostly to the left of the other.
    y = np.argsort(np.argsort(np.arange(8) + rng.normal(scale=3, size=8))) < rng.choice([3, 4])
    return {"x": x, "labels": LABELS[y ^ rng.integers(2)]}


def solve(reference: Any, x: np.ndarray, labels: np.ndarray) -> dict[str, Any]:
    X, y = x[:, None], (labels == "yes").astype(int)
    one, three, seven = reference.leave_one_out_errors(X, y, [1, 3, 7])
    nearest = reference.k_nearest(reference.euclidean_distances(X, X), 4)  # Each example itself comes first.
    votes = [reference.majority_vote(y[voters]) for voters in (nearest[:, 1:2], nearest[:, 1:], nearest[:, :3])]
    training = np.mean(votes[2] != y)
    require(one > 0 and three != training)
    own = "An example that is left out cannot be its own neighbour."
    return {
        "one": Number(one, mistakes=[Mistake("own-neighbour", 0, own)]),
        "three": Number(three, mistakes=[Mistake("own-neighbour", training, own)]),
        "training": Number(
            training, mistakes=[Mistake("still-left-out", three, "Here each example is among its own neighbours.")]
        ),
        "seven": Number(seven),
        "others": [", ".join(f"{value:.0f}" for value in row) for row in x[nearest[:, 1:]]],
        "predictions": LABELS[np.column_stack(votes)].tolist(),
    }
