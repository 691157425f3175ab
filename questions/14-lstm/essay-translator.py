from typing import Any

import numpy as np

from grader.questions import Mistake, Number, Rubric


def draw(rng: np.random.Generator) -> dict[str, Any]:
    lengths = np.arange(5, 51, 5)
    forced = rng.integers(94, 99) - rng.integers(22, 34) * (lengths / 50) ** 2
    free = forced - 3 - rng.integers(18, 28) * lengths / 50
    return {
        "H": int(rng.choice([64, 128, 256])),
        "forced": np.column_stack([lengths, forced.round()]),
        "free": np.column_stack([lengths, free.round()]),
        "length": rng.integers(8, 21),
        "accuracy": rng.integers(88, 97) / 100,
    }


def solve(H: int, length: int, accuracy: float) -> dict[str, Any]:
    criteria = {
        "The whole source must pass through a state of fixed size, so more is lost from a longer one": 1,
        "Attention: each step scores all encoder states against its query, and takes their softmax-weighted mean": 1,
        "Its cost: a score for each pair of source and target positions, or keeping all the encoder's states": 1,
        "Running freely, the decoder reads its own errors, which it never met in training, so they compound": 1,
        "Running freely describes use, since there is no target to feed in then": 1,
    }
    model = f"""
        All that the decoder knows of the source comes through the encoder's last state, whose {H} units are the same
        for any length. A longer source loses more, above all from its early tokens.

        Attention removes this bottleneck. At each step the decoder's state is a query that scores every encoder state.
        A softmax turns the scores into weights, and the weighted mean of the states is that step's own context. All
        the encoder's states must be kept, and the work grows with the source's length times the target's.

        Under teacher forcing each step reads the true previous token, so an error does no further harm. Running freely,
        the decoder reads its own error. It never met such prefixes in training, so more errors follow, and a longer
        sentence leaves more room for them. In use there is no target to feed in, so the lower curve applies.
    """
    short = Mistake("one-token-short", accuracy ** (length - 1), "Every token must be right, the first and last too.")
    return {
        "diagnosis": Rubric(criteria, model),
        "whole": Number(accuracy**length, mistakes=[short]),
    }
