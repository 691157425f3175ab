"""An encoder-decoder, without and with attention: parts 7 and 8.

S is the length of the source and T that of the target, each at least 1. V is the size of the target vocabulary. Tensors
of tokens are int64, and tensors of real numbers are float32. No function may modify its arguments, and autograd must be
able to differentiate every result.
"""

from collections.abc import Callable

import torch
from lstm import State, Weights, lstm_cell, lstm_sequence
from torch import Tensor

# Maps the (B,) previous tokens and a state to the (B, V) logits of the next tokens and the next state.
Step = Callable[[Tensor, State], tuple[Tensor, State]]


def decoder_step(tokens: Tensor, state: State, context: Tensor, decoder: Weights) -> tuple[Tensor, State]:
    """Read the (B,) previous tokens and the (B, C) context, and return the (B, V) logits and the next (h, c).

    `decoder` holds the (V, D) embedding "E"; the eight weights of an `lstm_cell` whose input is [embedding, context],
    in that order; and "W_y", which is (V, H), and "b_y", which is (V,). Those two map the new h to the logits.
    """
    raise NotImplementedError


def teacher_forcing(step: Step, state: State, targets: Tensor, start: int) -> Tensor:
    """Run `step` T times from `state`, and return the (B, T, V) logits, where logits[:, t] predicts targets[:, t].

    `targets` is (B, T). The first step reads `start` in every row. Each later step reads the true previous target,
    whatever the step before it predicted. Call `step(tokens, state)` on the whole batch.
    """
    raise NotImplementedError


def encode_decode(source: Tensor, targets: Tensor, start: int, encoder: Weights, decoder: Weights) -> Tensor:
    """Return the (B, T, V) logits of the (B, T) targets given the (B, S) source tokens, under teacher forcing.

    `encoder` holds an embedding "E" and the eight weights of an LSTM, which reads the source alone from a zero state.
    The decoder has the same H, and begins from the encoder's final (h, c). The context of every `decoder_step` is the
    encoder's final h.
    """
    raise NotImplementedError


def attention(query: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
    """Return (context, alpha): the (B, C) weighted mean of the values, and its (B, S) weights.

    query is (B, K), keys is (B, S, K) and values is (B, S, C). A score is a plain dot product, with no scaling. Stay
    finite when scores are in the hundreds. `mask` is (B, S) and boolean: True marks a real position, and False marks
    padding, which gets weight 0. Each row has a real position, and its weights sum to 1. None means no padding.
    """
    raise NotImplementedError


def encode_attend_decode(source: Tensor, targets: Tensor, start: int, encoder: Weights, decoder: Weights) -> Tensor:
    """As `encode_decode`, but each step takes its own context from `attention`.

    The query is the decoder's h before that step. The encoder's S hidden states are both the keys and the values.
    There is no padding.
    """
    raise NotImplementedError
