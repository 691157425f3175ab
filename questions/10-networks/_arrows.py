import numpy as np


def arrows(W: np.ndarray, v: np.ndarray) -> list[tuple[str, str, str]]:
    """A diagram's edges for one hidden layer. All labels are signed, since the line beside one looks like a minus."""
    inputs, hidden = ["x₁", "x₂"], ["h₁", "h₂", "h₃"]
    edges = [(inputs[i], hidden[j], weight) for (i, j), weight in np.ndenumerate(W)]
    edges += [(hidden[j], "y", weight) for j, weight in enumerate(v)]
    return [(tail, head, f"{weight:+g}".replace("-", "\N{MINUS SIGN}")) for tail, head, weight in edges]
