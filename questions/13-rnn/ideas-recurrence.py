from typing import Any

import numpy as np
from _statements import twins_with_reasons

from grader.questions import Choice

# A true statement, its false twin and the reason. A paper shows at most one of a pair.
PAIRS = [
    (
        "Jordan networks feed their output straight back into the hidden layer.",
        "Jordan networks feed their hidden state straight back into the hidden layer.",
        "A Jordan network feeds back its output, and an Elman network its hidden state.",
    ),
    (
        "Clipping limits exploding gradients, but does not restore vanishing ones.",
        "Clipping restores vanishing gradients, but does not limit exploding ones.",
        "Clipping only ever makes a gradient smaller.",
    ),
    (
        "When its output is near 1, a tanh unit passes back very little gradient.",
        "When its output is near 0, a tanh unit passes back very little gradient.",
        "The slope of tanh is 1 at an output of 0, and falls to 0 as the unit saturates.",
    ),
    (
        "Of two models with one vocabulary, the one with the lower perplexity on a text finds it more probable.",
        "Of two models with one vocabulary, the one with the higher perplexity on a text finds it more probable.",
        "Perplexity falls as the probability of the text rises.",
    ),
    (
        "With add-$k$ smoothing, a larger $k$ moves the predictions towards a uniform guess.",
        "With add-$k$ smoothing, a larger $k$ moves the predictions towards the raw frequencies.",
        "As $k$ grows, the added counts swamp the real ones.",
    ),
    (
        "Trigram models predict a token from the two tokens before it.",
        "Trigram models predict a token from the three tokens before it.",
        "An $n$-gram is the predicted token and the $n - 1$ before it.",
    ),
    (
        "Any two different one-hot vectors of one size are equally far apart.",
        "The one-hot vectors of similar words are closer than those of other words.",
        "Two one-hot vectors always differ in exactly two entries, so they say nothing of similarity.",
    ),
    (
        "If the loss reads only an Elman network's last output, the first token's embedding can still get a gradient.",
        "If the loss reads only an Elman network's last output, no embedding but the last token's gets a gradient.",
        "The gradient flows back through the hidden states to every token that was read.",
    ),
    (
        "The gradient of a recurrent weight is the sum of the gradients of its uses, one for each step.",
        "The gradient of a recurrent weight is the product of the gradients of its uses, one for each step.",
        "Each use is another path from the weight to the loss, and the gradients of paths add up.",
    ),
    (
        "An Elman network can read several sequences in parallel, but must take the steps of each in turn.",
        "An Elman network can take the steps of a sequence in parallel, but must read sequences in turn.",
        "A step needs the state before it, while the sequences of a batch are independent.",
    ),
    (
        "Clipping by global norm always keeps the direction of the gradient.",
        "Clipping by value always keeps the direction of the gradient.",
        "Clipping by norm scales all entries alike. Clipping by value changes only the large ones.",
    ),
    (
        "On a fixed training text, a larger $n$ tends to raise the variance of an unsmoothed $n$-gram model.",
        "On a fixed training text, a larger $n$ tends to lower the variance of an unsmoothed $n$-gram model.",
        "Longer contexts are each seen less often, so their estimates rest on fewer counts.",
    ),
]
POOL = twins_with_reasons(PAIRS)
# What each quantity is proportional to, as the sizes that are multiplied.
COSTS = {
    "the number of hidden-to-hidden weights": "HH",
    "the number of input-to-hidden weights": "HD",
    "the number of entries in the embedding": "VD",
    "the number of hidden values that full backpropagation keeps for a sequence (the initial state aside)": "TH",
    "the number of multiplications by hidden-to-hidden weights in the forward pass over a sequence": "THH",
}
GROWTH = ["It stays the same.", "It doubles.", "It becomes four times as large.", "It becomes eight times as large."]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    quantity = str(rng.choice(list(COSTS)))
    return {
        "statements": POOL.draw(rng, 5),
        "quantity": quantity,
        "doubled": str(rng.choice(list("TH" + COSTS[quantity]))),
    }


def solve(statements: list[str], quantity: str, doubled: str) -> dict[str, Any]:
    return {
        "claims": POOL.answer(statements),
        "cost": Choice(GROWTH, GROWTH[COSTS[quantity].count(doubled)]),
        "verdicts": POOL.explained(statements),
        "formula": r" \cdot ".join(COSTS[quantity]),
    }
