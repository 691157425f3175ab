from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow


def draw(rng: np.random.Generator) -> dict[str, Any]:
    D, H, K = rng.choice(np.arange(3, 11), 3, replace=False).tolist()
    T, direction = int(rng.integers(7, 11)), str(rng.choice(["forward", "backward"]))
    sizes = {"V": 10 * int(rng.integers(2, 10)), "D": D, "H": H, "K": K, "T": T}
    return sizes | {"changed": rng.integers(3, T - 1), "direction": direction}


def solve(V: int, D: int, H: int, K: int, T: int, changed: int, direction: str) -> dict[str, Any]:
    layer, rest = H * (H + D + 1), V * D + K * (2 * H + 1)
    total = 8 * layer + rest
    left, right, everywhere = (f"Positions {a} to {b}." for a, b in [(1, changed), (changed, T), (1, T)])
    others = [f"Position {changed} only.", f"Positions 1 to {changed - 1}.", f"Positions {changed + 1} to {T}."]
    reached, opposite = (right, left) if direction == "forward" else (left, right)
    return {
        "single": Number(
            4 * layer,
            places=0,
            mistakes=[
                Mistake("candidate-left-out", 3 * layer, "The candidate has weights of its own, as each gate does."),
                Mistake("biases-left-out", 4 * (layer - H), "The biases are parameters too."),
                Mistake("two-biases", 4 * (layer + H), "Here a layer has one bias vector, where PyTorch has two."),
            ],
        ),
        "total": Number(
            total,
            places=0,
            follows=follow("2 * single + rest", rest=rest),
            mistakes=[
                Mistake("one-direction", total - 4 * layer, "Each direction has its own weights."),
                Mistake("output-reads-one-state", total - K * H, "The output layer reads both hidden states."),
                Mistake("embedding-left-out", total - V * D, "The embedding is learnt too."),
            ],
        ),
        "reach": Choice(
            [left, right, everywhere, *others],
            reached,
            mistakes=[
                Mistake("direction-reversed", opposite, "At which end of the sentence does this LSTM begin?"),
                Mistake("directions-mixed", everywhere, "Neither LSTM reads the other's state."),
            ],
        ),
    }
