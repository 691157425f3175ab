from typing import Any

import numpy as np
from _statements import twins

from grader.questions import Choice

# Each true statement has a false twin, and a paper shows at most one of the two.
TWINS = {
    f"{start} {true}.": f"{start} {false}."
    for start, true, false in [
        ("The time that a balanced binary tree takes to predict is proportional to its", "depth", "number of leaves"),
        ("Greedy growth", "can miss the smallest consistent tree", "always finds the smallest consistent tree"),
        ("On the training examples, a test's information gain is", "never negative", "sometimes negative"),
        ("Threshold tests on single features give boundaries that are", "parallel to the axes", "slanted to the axes"),
        ("Along one path, a real feature can usefully be tested", "several times", "only once"),
        ("Below a test with a branch for each value, testing that feature again", "gains nothing", "can gain more"),
        ("Decision trees are", "discriminative models", "generative models"),
        ("With no limit on its size, a decision tree is a", "non-parametric model", "parametric model"),
        ("The entropy of a label with four classes is at most", "2 bits", "1 bit"),
        ("Under squared error, the best constant for a leaf is always its targets'", "mean", "median"),
        ("Beyond its training inputs, a regression tree with constant leaves", "stays level", "follows the trend"),
        ("Features with no information gain at the root", "can be useful lower down", "are never useful lower down"),
        ("Changing a few training examples", "can change the test at the root", "never changes the test at the root"),
        ("To predict, a tree needs", "only its tests and leaf values", "all of its training examples"),
    ]
}
POOL = twins(TWINS)
LOWER, HIGHER = "It may fall, but cannot rise.", "It may rise, but cannot fall."
SAME, EITHER = "It must stay the same.", "It may rise or fall."
LARGER = LOWER, "the tree can only divide its old leaves further, and a division never adds training errors"
SMALLER = HIGHER, "the tree can only stop sooner, and merging leaves never removes training errors"
RESCALED = SAME, "the examples keep their order along every feature, so each test divides them as before"
CHANGES = {
    "the limit on its depth is raised": LARGER,
    "the limit on its depth is lowered": SMALLER,
    "the number of examples that a node needs before it may be divided is raised": SMALLER,
    "the number of examples that a node needs before it may be divided is lowered": LARGER,
    "the minimum gain that a test must reach is raised": SMALLER,
    "the minimum gain that a test must reach is lowered": LARGER,
    "a length is given in millimetres instead of metres": RESCALED,
    "a positive real feature is replaced by its logarithm": RESCALED,
    "every real feature is standardised": RESCALED,
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"claims": POOL.draw(rng), "change": rng.choice(list(CHANGES))}


def solve(claims: list[str], change: str) -> dict[str, Any]:
    effect, reason = CHANGES[change]
    return {
        "statements": POOL.answer(claims),
        "effect": Choice([LOWER, HIGHER, SAME, EITHER], effect),
        "verdicts": POOL.explained(claims),
        "reason": reason,
    }
