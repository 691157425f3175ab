from typing import Any

import numpy as np
import torch
from _cells import IS_CANDIDATE, attend, batch, lstm_step, named

from grader.questions import Mistake, Number, follow


def draw(rng: np.random.Generator) -> dict[str, Any]:
    sign, W_y = rng.choice([-1, 1]), rng.choice([-3.0, -2.0, -1.0, 1.0, 2.0, 3.0], 3, replace=False)
    guess = np.argmax(sign * W_y)  # The text states it, and a student can check it from the previous hidden state.
    return {
        "names": ["a", "b", "c"],
        "encoded": rng.choice([-0.9, -0.8, -0.5, -0.2, 0.3, 0.6, 0.8, 0.9], 3, replace=False),
        "h": sign * rng.choice([0.6, 0.7, 0.8]),
        "c": sign * rng.choice([1.2, 1.5]),
        "rows": rng.choice([-1.0, -0.5, 0.5, 1.0], (4, 4)),
        "E": rng.choice([-1.0, -0.5, 0.5, 1.0], 3, replace=False),
        "W_y": W_y,
        "guess": guess,
        "previous": (guess + rng.integers(1, 3)) % 3,
        "target": rng.integers(3),
    }


def solve(
    reference: Any,
    encoded: np.ndarray,
    h: float,
    c: float,
    rows: np.ndarray,
    E: np.ndarray,
    W_y: np.ndarray,
    guess: int,
    previous: int,
    target: int,
) -> dict[str, Any]:
    (context,), alpha = attend(reference, h, encoded[:, None], encoded[:, None])
    step, guessed = (lstm_step(reference, rows, [E[token], context], h, c) for token in (previous, guess))
    decoder = named(rows) | {"E": batch(E).T, "W_y": batch(W_y).T, "b_y": batch(np.zeros(3))[0]}
    logits = reference.decoder_step(torch.tensor([previous]), (batch(h), batch(c)), batch(context), decoder)[0][0]
    p = logits.softmax(dim=0).numpy()
    loss = -np.log(p[target])

    gates, w = step["gates"], rows[:, 2]
    gates.follows = follow(
        "where(is_candidate, tanh(rest + w * context), sigmoid(rest + w * context))",
        is_candidate=IS_CANDIDATE,
        rest=step["a"] - w * context,
        w=w,
    )
    own_guess = Mistake("fed-its-own-guess", guessed["gates"].value, "Which token does teacher forcing feed in?")
    gates.mistakes, gates.tolerance = [*gates.mistakes, own_guess], 0.003
    return step | {
        "alpha": Number(
            alpha, mistakes=[Mistake("no-softmax", h * encoded, "These are the scores. The weights add up to 1.")]
        ),
        "context": Number(
            context,
            tolerance=0.002,
            follows=follow("alpha @ states", states=encoded),
            mistakes=[Mistake("plain-mean", encoded.mean(), "Weight each state by the attention that it gets.")],
        ),
        "loss": Number(
            loss,
            places=2,
            tolerance=0.015,
            follows=follow(f"-ln(softmax(w * hidden)[{target}])", w=W_y),
            mistakes=[
                Mistake("loss-in-bits", loss / np.log(2), "A loss in nats takes the natural logarithm."),
                Mistake("sign-lost", -loss, "A logarithm of a probability is negative, and a loss is not."),
            ],
        ),
        "logits": logits,
        "p": p,
    }
