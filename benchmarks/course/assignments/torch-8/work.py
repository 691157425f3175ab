import torch


def cell(x, h, c, W, b):
    """One LSTM step, with the four gates side by side in W."""
    raise NotImplementedError


def sequence(xs, h, c, W, b):
    """The hidden state after each step."""
    raise NotImplementedError


def attention(query, keys):
    """The keys, averaged by the softmax of their scores."""
    raise NotImplementedError
