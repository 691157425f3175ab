"""Gated cells, and an LSTM built from tensor operations: parts 1 to 4 and the bonus.

B is the batch size, T the number of steps, D the input size and H the hidden size. Tensors of real numbers are float32.
No function may modify its arguments. Outside the bonus, autograd must be able to differentiate every result.
"""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

Weights = Mapping[str, Tensor]
State = tuple[Tensor, Tensor]  # (h, c), each (B, H)


def gated_cell(x: Tensor, h: Tensor, weights: Weights) -> Tensor:
    """Return the next (B, H) state of the gated cell, from the (B, D) input x and the (B, H) state h.

    `weights` holds "W_u" and "b_u" for the update gate, and "W_g" and "b_g" for the candidate. Each W is (H, H + D) and
    acts on [h, x], state first. Each b is (H,). An update gate of 1 takes the candidate, and one of 0 keeps h.
    """
    raise NotImplementedError


def lstm_cell(x: Tensor, h: Tensor, c: Tensor, weights: Weights) -> State:
    """Return the next (h, c), each (B, H), from the (B, D) input x and the previous h and c.

    `weights` holds "W_f", "b_f" (forget gate), "W_i", "b_i" (input gate), "W_g", "b_g" (candidate) and "W_o", "b_o"
    (output gate). Each W is (H, H + D) and acts on [h, x], state first. Each b is (H,). Ignore any other entries.
    """
    raise NotImplementedError


def lstm_sequence(xs: Tensor, weights: Weights, state: State | None = None) -> tuple[Tensor, State]:
    """Run `lstm_cell` along xs, which is (B, T, D) with T >= 1, and return (hs, (h, c)).

    `state` is the initial (h, c), and None means zeros for both. hs is (B, T, H), where hs[:, t] is the hidden state
    just after reading xs[:, t]. (h, c) is the state after the last step.
    """
    raise NotImplementedError


def bidirectional_lstm(xs: Tensor, forward_weights: Weights, backward_weights: Weights) -> tuple[Tensor, Tensor]:
    """Read the (B, T, D) inputs in both directions, each from a zero state, and return (outputs, summary).

    outputs is (B, T, 2H): outputs[:, t] joins the hidden states of the two LSTMs just after each has read xs[:, t].
    summary is (B, 2H): it joins their hidden states after each has read all of xs. Forward comes first in both.
    """
    raise NotImplementedError


def lstm_cell_forward(x: Tensor, h: Tensor, c: Tensor, weights: Weights) -> tuple[Tensor, Tensor, Any]:
    """Bonus. Return (h, c, cache): the result of `lstm_cell`, and whatever your `lstm_cell_backward` needs.

    The layout of the cache is yours. Checks only hand it back to you.
    """
    raise NotImplementedError


def lstm_cell_backward(dh: Tensor, dc: Tensor, cache: Any) -> dict[str, Tensor]:
    """Bonus. Return the gradients of a loss with respect to the inputs of one step, without autograd.

    dh and dc are (B, H): the gradients that reach the step's two outputs from outside it. So dc does not yet include
    the effect of the new c on the new h. The result has the keys "x", "h", "c" and the eight names in `weights`, each
    shaped like that input. Gradients of weights are summed over the batch. Leave dh and dc unchanged.
    """
    raise NotImplementedError


def lstm_sequence_backward(dhs: Tensor, caches: list[Any]) -> dict[str, Tensor]:
    """Bonus. Backpropagate through T steps, without autograd.

    caches[t] is the cache of step t from `lstm_cell_forward`. dhs is (B, T, H): dhs[:, t] is the gradient that reaches
    step t's hidden state from outside the LSTM. None reaches a cell state from outside. The result has the keys "xs"
    for the (B, T, D) inputs, "h" and "c" for the initial state, and the eight names in `weights`.
    """
    raise NotImplementedError
