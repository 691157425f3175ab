from typing import Any

import numpy as np

from grader.questions import Mistake, Number


def draw(rng: np.random.Generator) -> dict[str, Any]:
    K, upstream = (rng.choice([-2.0, -1.0, 0.0, 1.0, 2.0, 3.0], (2, 2), replace=False) for _ in range(2))
    return {
        "X": rng.integers(5, size=(3, 3)).astype(float),
        "K": K,
        "bias": rng.choice([-2.0, -1.0, 1.0, 2.0]),
        "upstream": upstream,
        "side": rng.integers(20, 41),
        "window": rng.choice([5, 7]),
        "stride": rng.integers(2, 4),
        "padding": rng.integers(1, 4),
        "channels": rng.choice([3, 4, 8]),
        "filters": rng.choice([6, 10, 12, 16]),
    }


def solve(
    reference: Any,
    X: np.ndarray,
    K: np.ndarray,
    bias: float,
    upstream: np.ndarray,
    side: int,
    window: int,
    stride: int,
    padding: int,
    channels: int,
    filters: int,
) -> dict[str, Any]:
    def forward(K: np.ndarray) -> tuple[np.ndarray, Any]:
        return reference.conv_forward(X[None, None], K[None, None], np.array([bias]), 1, 0)

    output, cache = forward(K)
    dK = reference.conv_backward(upstream[None, None], cache)[1][0, 0]
    weights = filters * channels * window**2
    return {
        "output": Number(
            output[0, 0],
            places=0,
            mistakes=[
                Mistake("bias-left-out", output - bias, "Every entry is off by one amount. What have you not used?"),
                Mistake("flipped-filters", forward(np.flip(K))[0], "You have turned the filter through half a circle."),
            ],
        ),
        "dK": Number(
            dK,
            places=0,
            mistakes=[
                Mistake("filter-gradient-averaged", dK / 4, "You average over the windows. Each is another path."),
                Mistake("flipped-filters", np.flip(dK), "Your gradient is turned through half a circle."),
            ],
        ),
        "size": Number(
            reference.output_size(side, window, stride, padding),
            places=0,
            mistakes=[
                Mistake(
                    "window-miscounted",
                    reference.output_size(side, window, stride, padding) - 1,
                    "You are one short. Have you counted the first window, and the padding at both ends?",
                )
            ],
        ),
        "parameters": Number(
            weights + filters,
            places=0,
            mistakes=[
                Mistake("biases-not-counted", weights, "The biases are parameters too."),
                Mistake("channels-not-counted", weights // channels + filters, "A filter spans every input channel."),
                Mistake("bias-for-every-channel", weights + filters * channels, "A filter has only one bias."),
            ],
        ),
        "windows": [X[i : i + 2, j : j + 2] for i, j in np.ndindex(2, 2)],
    }
