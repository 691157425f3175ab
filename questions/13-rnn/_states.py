"""Questions on the backward pass give round hidden states, and the reference needs inputs that lead to them."""

from typing import Any

import numpy as np

STATES = {"tanh": (-0.8, -0.6, -0.5, -0.4, -0.2, 0.2, 0.4, 0.5, 0.6, 0.8), "sigmoid": (0.2, 0.3, 0.4, 0.5, 0.6, 0.8)}
NO_SLOPE = "Each step back passes through the activation, so its slope at that step is a factor."
NEW_STATE = "At each step the recurrent weights multiplied the state from before that step."


def network_through(states: np.ndarray, W_h: np.ndarray, activation: str) -> tuple[Any, ...]:
    """The arguments of `elman_forward` for a run through the rows of `states`, of which the first is h0."""
    later = states[1:]
    a = np.arctanh(later) if activation == "tanh" else np.log(later / (1 - later))
    weights = {"W_x": np.eye(len(W_h)), "W_h": W_h, "b_h": np.zeros(len(W_h))}
    return (a - states[:-1] @ W_h.T)[None], states[:1], weights, activation
