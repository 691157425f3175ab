"""A language model, and what one does with it: parts 5, 6 and 9.

A token is an integer from 0 to V - 1. Tensors of tokens are int64, and tensors of real numbers are float32.

A `model` argument is any `nn.Module` that maps (B, T) tokens to (B, T, V) logits, as `LanguageModel` does. Checks pass
other modules too, so use it only as a module: do not reach for its weights by name.
"""

import math
from collections.abc import Callable

import torch
from lstm import Weights, lstm_sequence
from torch import Tensor, nn

# Maps the tokens so far (a list, perhaps empty, with no start token) to the (V,) probabilities of the next one.
NextDistribution = Callable[[list[int]], Tensor]


class LanguageModel(nn.Module):
    """An embedding, then an LSTM, then a linear layer."""

    def __init__(self, weights: Weights) -> None:
        """Make every one of these initial values a trainable parameter, under any names that you like.

        `weights` holds the (V, D) embedding "E", whose row k stands for token k; the eight weights of `lstm_cell`; and
        the output layer's "W_y", which is (V, H), and "b_y", which is (V,).
        """
        super().__init__()
        raise NotImplementedError

    def forward(self, tokens: Tensor) -> Tensor:
        """Map (B, T) tokens to (B, T, V) logits, where logits[:, t] scores the token that follows tokens[:, t].

        Every call begins from a zero state, and reads the tokens as they are: it adds no start token.
        """
        raise NotImplementedError


def next_token_distribution(model: nn.Module, prefix: list[int], start: int, temperature: float = 1.0) -> Tensor:
    """Return the (V,) probabilities of the next token, once `model` has read `start` and then all of `prefix`.

    `prefix` may be empty. The logits are divided by `temperature`, which is positive, before the softmax.
    """
    raise NotImplementedError


def sequence_log_probability(next_distribution: NextDistribution, tokens: list[int]) -> float:
    """Return the natural logarithm of the probability that a text begins with `tokens`.

    Every token counts, the first included, and none is added. An empty list gives 0. No token has probability zero, but
    the probability of the whole sequence may be too small for a float.
    """
    raise NotImplementedError


def sample(next_distribution: NextDistribution, prefix: list[int], end: int, draws: list[float]) -> list[int]:
    """Continue `prefix`, which may be empty, and return only the new tokens.

    Each new token uses the next number u in `draws`, where 0 <= u < 1: it is the smallest k for which
    p[0] + ... + p[k] > u, or the last token if rounding leaves no such k. Stop once you have produced `end`, which is
    then the last item of the result, or when the draws run out.
    """
    raise NotImplementedError


def next_token_loss(model: nn.Module, tokens: Tensor, start: int) -> Tensor:
    """Return the mean cross-entropy, in nats, of all B * T `tokens`, as a differentiable scalar tensor.

    tokens[b, t] is predicted from `start` followed by tokens[b, :t]. Stay finite when logits are in the hundreds.
    """
    raise NotImplementedError


def train(model: nn.Module, batches: list[Tensor], start: int, learning_rate: float) -> list[float]:
    """Train `model` in place: one step on `next_token_loss` for each (B, T) batch of tokens, in the order given.

    Use one `torch.optim.Adam` for the whole run, with this learning rate and its other defaults, and no clipping.
    Return each batch's loss as it was before that batch's step.
    """
    raise NotImplementedError
