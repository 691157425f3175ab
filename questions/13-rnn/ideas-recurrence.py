from typing import Any

import numpy as np

from grader.questions import Choice, Choices

# A true statement, its false twin and the reason. A paper shows at most one of a pair.
PAIRS = [
    (
        "A Jordan network feeds its output back into the hidden layer.",
        "A Jordan network feeds its hidden state back into the hidden layer.",
        "A Jordan network feeds back its output, and an Elman network its hidden state.",
    ),
    (
        "Clipping limits exploding gradients, but does not restore vanishing ones.",
        "Clipping restores vanishing gradients, but does not limit exploding ones.",
        "Clipping only ever makes a gradient smaller.",
    ),
    (
        "A tanh unit whose output is near 1 passes back very little gradient.",
        "A tanh unit whose output is near 0 passes back very little gradient.",
        "The slope of tanh is 1 at an output of 0, and falls to 0 as the unit saturates.",
    ),
    (
        "Of two models with one vocabulary, the one with the lower perplexity finds the text more probable.",
        "Of two models with one vocabulary, the one with the higher perplexity finds the text more probable.",
        "Perplexity falls as the probability of the text rises.",
    ),
    (
        "With add-$k$ smoothing, a larger $k$ moves the predictions towards a uniform guess.",
        "With add-$k$ smoothing, a larger $k$ moves the predictions towards the raw frequencies.",
        "As $k$ grows, the added counts swamp the real ones.",
    ),
    (
        "A trigram model predicts a token from the two tokens before it.",
        "A trigram model predicts a token from the three tokens before it.",
        "An $n$-gram is the predicted token and the $n - 1$ before it.",
    ),
    (
        "Any two different one-hot vectors of one size are equally far apart.",
        "The one-hot vectors of similar words are closer than those of other words.",
        "Two one-hot vectors always differ in exactly two entries, so they say nothing of similarity.",
    ),
    (
        "A loss on the last output alone can give a gradient to the embedding of the first token.",
        "A loss on the last output alone gives a gradient only to the embedding of the last token.",
        "The gradient flows back through the hidden states to every token that was read.",
    ),
    (
        "The gradient of a recurrent weight is the sum of one term for each step.",
        "The gradient of a recurrent weight is the product of one term for each step.",
        "A weight that is used several times gets the sum of the gradients of its uses.",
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
        "On a fixed training text, a larger $n$ tends to raise the variance of an $n$-gram model.",
        "On a fixed training text, a larger $n$ tends to lower the variance of an $n$-gram model.",
        "Longer contexts are each seen less often, so their estimates rest on fewer counts.",
    ),
]
# What each quantity is proportional to, as the sizes that are multiplied.
COSTS = {
    "the number of hidden-to-hidden weights": "HH",
    "the number of input-to-hidden weights": "HD",
    "the number of entries in the embedding": "VD",
    "the number of hidden values that full backpropagation keeps for a sequence (the initial state aside)": "TH",
    "the number of multiplications by hidden-to-hidden weights in the forward pass over a sequence": "THH",
}
GROWTH = ["It stays the same.", "It doubles.", "It grows four times.", "It grows eight times."]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    quantity = str(rng.choice(list(COSTS)))
    return {
        "statements": [PAIRS[pair][rng.integers(2)] for pair in rng.choice(len(PAIRS), 5, replace=False)],
        "quantity": quantity,
        "doubled": str(rng.choice(list("TH" + COSTS[quantity]))),
    }


def solve(statements: list[str], quantity: str, doubled: str) -> dict[str, Any]:
    shown = [pair for pair in PAIRS if set(pair) & set(statements)]
    return {
        "claims": Choices(statements, [true for true, _, _ in shown if true in statements]),
        "cost": Choice(GROWTH, GROWTH[COSTS[quantity].count(doubled)]),
        "reasons": [
            f"{true} **True.** {why}" if true in statements else f"{false} **False.** {why}"
            for true, false, why in shown
        ],
        "formula": r" \cdot ".join(COSTS[quantity]),
    }
