from typing import Any

import numpy as np
from _statements import twins

from grader.questions import Choice

# Each true statement has a false twin, and a paper shows at most one of the two.
TWINS = {
    f"{start} {true}.": f"{start} {false}."
    for start, true, false in [
        (
            "Given enough epochs on linearly separable data, the perceptron always finds",
            "some separating boundary",
            "the widest margin",
        ),
        ("On data that no hyperplane separates, the perceptron's updates", "go on for ever", "stop in the end"),
        ("On data that no hyperplane separates, the linear hard-margin problem has", "no solution", "many solutions"),
        ("Raising an SVM's $C$, the weight of its hinge losses, tends to make the margin", "narrower", "wider"),
        ("Narrowing the RBF kernel makes an SVM", "more likely to overfit", "more likely to underfit"),
        ("An SVM is a", "discriminative model", "generative model"),
        ("The dual problem of a linear SVM depends on the inputs only through their", "dot products", "class means"),
        ("Doubling the training set multiplies the number of entries in the Gram matrix by", "four", "two"),
        ("For five classes, one-vs-all trains", "five classifiers", "ten classifiers"),
        ("The soft-margin objective has", "no local minimum that is not global", "local minima that are not global"),
        ("The feature space of the RBF kernel has", "infinitely many dimensions", "as many dimensions as the input"),
        (
            "Doubling both $w$ and $b$",
            "keeps each point's distance from the boundary",
            "doubles each point's distance from the boundary",
        ),
        ("The time that an RBF SVM takes to predict grows with the number of", "support vectors", "training epochs"),
        ("Each step of SMO optimises over", "two multipliers", "one multiplier"),
    ]
}
POOL = twins(TWINS)
PLACES = [r"$m \ge 1$", "$m = 1$", r"$m \le 1$", "$m < 0$", "$0 < m < 1$"]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    C = rng.integers(2, 11)
    return {"claims": POOL.draw(rng), "C": C, "alpha": rng.choice([0, rng.integers(1, C), C])}


def solve(claims: list[str], C: int, alpha: int) -> dict[str, Any]:
    return {
        "statements": POOL.answer(claims),
        "place": Choice(PLACES, PLACES[(alpha > 0) + (alpha == C)]),
        "verdicts": POOL.explained(claims),
    }
