from typing import Any

import numpy as np
from _statements import singles

from grader.questions import Mistake, Number

STATEMENTS = {
    "Each filter uses the same weights at every position of the image.": (True, "That is why it needs so few."),
    "Max pooling has no parameters to learn.": (True, "It only picks entries."),
    "Adding one number to all of an example's scores never changes their softmax.": (
        True,
        "The common factor cancels.",
    ),
    "In training, batch normalisation makes an example's output depend on the rest of its batch.": (
        True,
        "The statistics are the batch's.",
    ),
    "Inverted dropout leaves the expected value of each entry unchanged.": (
        True,
        "The scaling makes up for the dropping.",
    ),
    "Every convolutional layer has as many output channels as it has filters.": (True, "Each filter makes one."),
    "Adding a bias to a channel just before batch normalisation has no effect in training.": (
        True,
        "It is subtracted with the mean.",
    ),
    "Doubling the stride of a convolution on a large image cuts the number of multiplications.": (
        True,
        "It has fewer windows.",
    ),
    "Dropout is used mainly to make predictions faster at test time.": (False, "It is there to curb overfitting."),
    "An ordinary convolutional layer cannot mix its input channels if its filters are $1 \\times 1$.": (
        False,
        "Each filter takes a weighted sum of them.",
    ),
    "Turning an image through a right angle simply turns the output of any filter in the same way.": (
        False,
        "The filter would have to turn too.",
    ),
    "Max pooling divides a window's gradient equally among the entries of the window.": (
        False,
        "The largest gets it all.",
    ),
    "Padding an image with zeros adds parameters to the layer that reads it.": (False, "The zeros are not learnt."),
    "The cross-entropy loss is zero whenever the true class has the highest score.": (
        False,
        "That takes a probability of 1.",
    ),
    "The outputs of batch normalisation have a mean of 0, whatever its scale and shift.": (
        False,
        "In training, their mean is the shift.",
    ),
    "The weights of a filter are set in advance, and only its bias is learnt.": (False, "Both are learnt."),
}
POOL = singles(STATEMENTS)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"statements": POOL.draw(rng), "layers": rng.integers(2, 7), "window": rng.choice([3, 5, 7])}


def solve(statements: list[str], layers: int, window: int) -> dict[str, Any]:
    mistakes = [
        Mistake("widths-added", layers * window, "You add up whole widths, which counts some pixels twice."),
        Mistake("widths-multiplied", window**layers, "With a stride of 1, neighbouring windows overlap."),
    ]
    return {
        "true": POOL.answer(statements),
        "field": Number(1 + layers * (window - 1), places=0, mistakes=mistakes),
        "verdicts": POOL.explained(statements),
    }
