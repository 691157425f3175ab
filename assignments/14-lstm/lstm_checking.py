"""Inputs and comparisons for the checks. You can use the inputs in your own experiments."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from grader.checks import assert_close, assert_gradient

ALPHABET = "^ .,'abcdefghijklmnopqrstuvwxyz"
START, FULL_STOP = ALPHABET.index("^"), ALPHABET.index(".")
OVER_TIME = ("sequence", "time step")


def read_alice(folder: str | Path) -> tuple[Tensor, Tensor]:
    """The text as tokens of ALPHABET: the part to train on, and the last 800 characters, which are held out."""
    text = re.sub(r"[!?]", ".", Path(folder, "alice.txt").read_text(encoding="utf-8").lower())
    tokens = torch.tensor([ALPHABET.index(character) for character in re.sub(r"[^a-z.,']+", " ", text).strip()])
    return tokens[:-800], tokens[-800:]


def draw_batches(rng: Generator, text: Tensor, count: int, B: int, T: int) -> list[Tensor]:
    """`count` batches, each of B windows of T consecutive tokens."""
    return list(text[draw_tokens(rng, len(text) - T, count, B, 1) + torch.arange(T)])


def draw(rng: Generator, *shape: int, scale: float = 1.0) -> Tensor:
    return torch.tensor(rng.normal(scale=scale, size=shape), dtype=torch.float32)


def draw_tokens(rng: Generator, V: int, *shape: int) -> Tensor:
    return torch.tensor(rng.integers(V, size=shape), dtype=torch.int64)


def cell_weights(rng: Generator, D: int, H: int, gates: str = "figo") -> dict[str, Tensor]:
    weights = {}
    for gate in gates:
        weights[f"W_{gate}"] = draw(rng, H, H + D, scale=(H + D) ** -0.5)
        weights[f"b_{gate}"] = draw(rng, H, scale=0.5)
    return weights


def encoder_weights(rng: Generator, V: int, D: int, H: int) -> dict[str, Tensor]:
    return {"E": draw(rng, V, D), **cell_weights(rng, D, H)}


def model_weights(rng: Generator, V: int, D: int, H: int, C: int = 0) -> dict[str, Tensor]:
    """The weights of a language model, or of a decoder whose context has size C."""
    output = {"W_y": draw(rng, V, H, scale=H**-0.5), "b_y": draw(rng, V, scale=0.5)}
    return {"E": draw(rng, V, D), **cell_weights(rng, D + C, H), **output}


def draw_distributions(rng: Generator, V: int, total: int = 20) -> Tensor:
    """11 rows of V probabilities, each a positive multiple of 1 / total."""
    counts = 1 + rng.multinomial(total - V, [1 / V] * V, size=11)
    return torch.tensor(counts / total, dtype=torch.float32)


def draw_uniforms(rng: Generator, count: int, below: int = 20) -> list[float]:
    """Odd multiples of 0.025, under below / 20. They lie midway between twentieths, so rounding decides no token."""
    return [(2 * int(k) + 1) / 40 for k in rng.integers(below, size=count)]


def assert_near(got: Any, want: Any, name: str, axes: tuple[str, ...] = ()) -> None:
    """The tolerance leaves room for float32 arithmetic in any order."""
    assert_close(got, want, rtol=1e-4, atol=3e-5, name=name, axes=axes)


def assert_autograd(student: Any, reference: Any, rng: Generator, function: str, **arguments: Any) -> None:
    """The named function gives the right result, and autograd finds the right gradient for each real argument."""
    mine, theirs = getattr(student, function), getattr(reference, function)
    result = theirs(*arguments.values())
    upstream = _draw_like(rng, result)
    want = reference.drivers.gradients_through(theirs, arguments, upstream)
    assert_near(mine(*arguments.values()), result, f"the result of {function}")
    got = student.drivers.gradients_through(mine, arguments, upstream)
    for name, gradient in want.items():
        assert got[name] is not None, (
            f"Autograd finds no path from {name} to the result of {function}. "
            "Look for .detach(), .data, .item(), NumPy, or torch.tensor(...) around a tensor."
        )
        assert_close(got[name], gradient, rtol=1e-3, atol=1e-4, name=f"autograd's gradient for {name}")


def _draw_like(rng: Generator, value: Any) -> Any:
    return tuple(_draw_like(rng, item) for item in value) if isinstance(value, tuple) else draw(rng, *value.shape)


def assert_cell_backward(student: Any, reference: Any, rng: Generator, B: int, D: int, H: int) -> None:
    """Finite differences need float64, so the reference gets that. Your code gets float32, as everywhere."""
    run = student.drivers.without_autograd
    inputs = {"x": draw(rng, B, D), "h": draw(rng, B, H), "c": draw(rng, B, H), **cell_weights(rng, D, H)}
    x, h, c, *_ = inputs.values()
    weights = {name: value for name, value in inputs.items() if name not in ("x", "h", "c")}
    want = reference.lstm_cell(x, h, c, weights)
    h_next, c_next, cache = run(student.lstm_cell_forward, x, h, c, weights)
    assert_near((h_next, c_next), want, "(h, c) from lstm_cell_forward")
    assert_gradient(
        lambda x, h, c, **weights: reference.lstm_cell(x, h, c, weights),
        lambda upstream, **_: run(student.lstm_cell_backward, upstream[0].float(), upstream[1].float(), cache),
        inputs,
        rng,
        rtol=2e-3,
    )


def assert_sequence_backward(student: Any, reference: Any, rng: Generator, B: int, T: int, D: int, H: int) -> None:
    """The backward pass by hand agrees with what autograd finds for the reference's `lstm_sequence`."""
    xs, weights, state = draw(rng, B, T, D), cell_weights(rng, D, H), (draw(rng, B, H), draw(rng, B, H))
    dhs, nothing = draw(rng, B, T, H), torch.zeros(B, H)
    arguments = {"xs": xs, "weights": weights, "state": state}
    found = reference.drivers.gradients_through(reference.lstm_sequence, arguments, (dhs, (nothing, nothing)))
    want = dict(zip(["xs", *weights, "h", "c"], found.values(), strict=True))

    run, caches = student.drivers.without_autograd, []
    for t in range(T):
        *state, cache = run(student.lstm_cell_forward, xs[:, t], *state, weights)
        caches.append(cache)
    assert_close(run(student.lstm_sequence_backward, dhs, caches), want, rtol=1e-3, atol=1e-4, name="the gradients")
