import numpy as np
import pytest
import torch

from grader.checks import Mismatch, assert_gradient


def check(backward):
    rng = np.random.default_rng(0)
    inputs = {"x": rng.normal(size=(3, 2)), "W": rng.normal(size=(2, 4))}
    assert_gradient(lambda x, W: np.tanh(x @ W), backward, inputs, rng)


def right(upstream, x, W):
    inner = upstream * (1 - np.tanh(x @ W) ** 2)
    return inner @ W.T, x.T @ inner


def overwrites_its_arguments(upstream, x, W):
    gradients = right(upstream, x, W)
    upstream[:], x[:], W[:] = 0, 0, 0
    return dict(zip(["x", "W"], gradients, strict=True))


@pytest.mark.parametrize(
    "backward",
    [right, overwrites_its_arguments, lambda upstream, x, W: right(*(a.astype(np.float32) for a in (upstream, x, W)))],
)
def test_right_gradients_pass(backward):
    check(backward)


def one_wrong_entry(upstream, x, W):
    dx, dW = right(upstream, x, W)
    dW[1, 2] += 0.01
    return dx, dW


@pytest.mark.parametrize(
    ("backward", "words"),
    [
        (one_wrong_entry, "`W`, entry [1, 2]"),
        (lambda upstream, x, W: right(np.ones_like(upstream), x, W), "`x`, entry [0, 0]"),
        (lambda upstream, x, W: (right(upstream, x, W)[0], W.T), "shape (2, 4) for the gradient for `W`"),
        (lambda upstream, x, W: (x * np.nan, W), "nan"),
        (lambda upstream, x, W: {"x": right(upstream, x, W)[0]}, "`W`, got None"),
        (lambda upstream, x, W: None, "2 gradients"),
    ],
)
def test_wrong_gradients_name_argument_and_index(backward, words):
    with pytest.raises(Mismatch) as caught:
        check(backward)
    assert words in str(caught.value)


def test_tensors_and_several_outputs():
    def run(factor):
        def backward(upstream, x):
            return upstream[0] * x.cos() + factor * upstream[1] * x

        inputs = {"x": torch.tensor([0.3, -1.0])}
        assert_gradient(lambda x: (x.sin(), (x**2).sum()), backward, inputs, np.random.default_rng(1))

    run(2)
    with pytest.raises(Mismatch, match="`x`"):
        run(1)
