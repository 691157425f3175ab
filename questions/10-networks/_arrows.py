import numpy as np


def arrows(W: np.ndarray, v: np.ndarray) -> list[tuple[str, str, float]]:
    """A diagram's edges for one hidden layer."""
    inputs, hidden = ["x₁", "x₂"], ["h₁", "h₂", "h₃"]
    edges = [(inputs[i], hidden[j], weight) for (i, j), weight in np.ndenumerate(W)]
    return edges + [(hidden[j], "y", weight) for j, weight in enumerate(v)]
