import itertools
from typing import Any

import numpy as np
from _statements import twins_with_reasons

from grader.questions import Choice

# A true statement, its false twin and the reason. A paper shows at most one of a pair.
PAIRS = [
    (
        "The cell state of an LSTM unit can grow beyond 1.",
        "The hidden state of an LSTM unit can grow beyond 1.",
        "The cell state can accumulate, while the hidden state is a gate times a tanh.",
    ),
    (
        "Bidirectional LSTMs suit tagging a finished sentence better than writing a new one.",
        "Bidirectional LSTMs suit writing a new sentence better than tagging a finished one.",
        "The backward direction needs the later words, which do not exist yet while a text is being written.",
    ),
    (
        "Under teacher forcing, the decoder reads the true previous token.",
        "Under teacher forcing, the decoder reads its own previous guess.",
        "Teacher forcing feeds in the target text, one step late.",
    ),
    (
        "Raising the temperature makes the next-token distribution flatter.",
        "Raising the temperature can change which next token is the most probable.",
        "Dividing the logits by a larger number narrows their gaps, and keeps their order.",
    ),
    (
        "Doubling the lengths of both source and target makes four times as many attention scores.",
        "Doubling the lengths of both source and target makes twice as many attention scores.",
        "There is a score for each pair of a source position and a target step.",
    ),
    (
        "The attention weights of one decoder step add up to 1 over the source positions.",
        "The attention weights of one source position add up to 1 over the decoder steps.",
        "The softmax runs over the source positions, separately for each step.",
    ),
    (
        "An LSTM layer has four times the weights of an Elman layer with the same input and hidden sizes.",
        "An LSTM layer has three times the weights of an Elman layer with the same input and hidden sizes.",
        "Each of the three gates, and the candidate, is as large as an Elman layer.",
    ),
    (
        "Gradients can still explode in an LSTM.",
        "Gradients can never explode in an LSTM.",
        "The paths through the hidden state still multiply by weight matrices at every step.",
    ),
    (
        "Picking the most probable token at each step can miss the most probable text.",
        "Picking the most probable token at each step always gives the most probable text.",
        "A less probable token may lead to far more probable ones afterwards.",
    ),
    (
        "Padded positions get no attention if their scores are set to minus infinity.",
        "Padded positions get no attention if their scores are set to exactly zero.",
        "A weight is proportional to the exponential of its score, and that of 0 is 1.",
    ),
    (
        "An encoder-decoder can write a target that is longer than its source.",
        "An encoder-decoder writes exactly one target token for each source token.",
        "The decoder runs until it writes the end token, whatever the source's length.",
    ),
    (
        "Appending a token to an unfinished text can never raise its probability as a prefix.",
        "Appending a very likely token to an unfinished text can raise its probability as a prefix.",
        "Each token multiplies the probability by a number that is at most 1.",
    ),
]
POOL = twins_with_reasons(PAIRS)
MEMORIES = {
    "keep its cell state unchanged": (1, 0),
    "replace its cell state with the candidate": (0, 1),
    "add the candidate to its cell state": (1, 1),
}
OUTPUTS = {"give a hidden state of zero": 0, "let its hidden state show the result": 1}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "statements": POOL.draw(rng, 5),
        "memory": str(rng.choice(list(MEMORIES))),
        "output": str(rng.choice(list(OUTPUTS))),
    }


def solve(statements: list[str], memory: str, output: str) -> dict[str, Any]:
    settings = {gates: "forget {}, input {}, output {}".format(*gates) for gates in itertools.product((0, 1), repeat=3)}
    return {
        "claims": POOL.answer(statements),
        "setting": Choice(list(settings.values()), settings[(*MEMORIES[memory], OUTPUTS[output])], shuffle=False),
        "verdicts": POOL.explained(statements),
    }
