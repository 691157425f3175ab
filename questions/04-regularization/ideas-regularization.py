from typing import Any

import numpy as np
from _statements import twins

from grader.questions import Choice, require

# Each true statement has a false twin, and a paper shows at most one of the two.
CLAIMS = {
    "The lasso tends to set some weights to exactly zero.": "Ridge tends to set some weights to exactly zero.",
    "Ridge with every weight penalised has a unique solution, even with more features than examples.": (
        "Ridge with every weight penalised has many solutions when there are more features than examples."
    ),
    "Raising $\\lambda$ can never lower the squared error of ridge on its training set.": (
        "Raising $\\lambda$ can never lower the squared error of ridge on a test set."
    ),
    "Ridge gives two identical features equal weights.": (
        "Ridge gives all the weight to one of two identical features."
    ),
    "Changing a feature's units, without standardising, can change the predictions of ridge.": (
        "Changing a feature's units, without standardising, never changes the predictions of the lasso."
    ),
    "With an unpenalised intercept and a huge $\\lambda$, the lasso predicts the mean training target.": (
        "With an unpenalised intercept and a huge $\\lambda$, the lasso always predicts zero."
    ),
    "The lasso's objective is convex in the weights.": (
        "The lasso's objective is differentiable everywhere in the weights."
    ),
    "Ridge can be fitted by solving one system of linear equations.": (
        "The lasso can in general be fitted by solving one system of linear equations."
    ),
    "In cross-validation, the statistics for standardising should come from the training folds alone.": (
        "In cross-validation, a held-out fold should be standardised with its own statistics."
    ),
    "The elastic net penalises both the absolute values and the squares of the weights.": (
        "The elastic net averages the predictions of a fitted ridge model and a fitted lasso."
    ),
    "The ridge penalty corresponds to a Gaussian prior on the weights.": (
        "The lasso penalty corresponds to a Gaussian prior on the weights."
    ),
    "Raising $\\lambda$ can never lengthen the vector of penalised weights in ridge.": (
        "Raising $\\lambda$ can never increase the size of any single weight in ridge."
    ),
    "Subgradient descent on the lasso seldom lands a weight on exactly zero.": (
        "Each subgradient step on the lasso is certain to lower the objective."
    ),
}
POOL = twins(CLAIMS)
CASES = {
    "A ridge model's training error is tiny, and its validation error is many times larger.": "overfitting",
    "A ridge model's predictions change wildly when a few training examples are replaced.": "overfitting",
    "A lasso with 200 features passes almost exactly through its 50 noisy training examples.": "overfitting",
    "A ridge model predicts almost the same value everywhere, although the features are informative.": "underfitting",
    "A lasso has set every weight to zero, although the features are informative.": "underfitting",
    "A ridge model's training and validation errors are alike, and far above those of least squares.": "underfitting",
}
CURES = {"overfitting": "Raise it, to reduce the variance", "underfitting": "Lower it, to reduce the bias"}
FALSE_CURES = ["Raise it, to reduce the bias", "Lower it, to reduce the variance"]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    claims = POOL.draw(rng)
    case = str(rng.choice(list(CASES)))
    require(not ("zero" in case and any("zero" in claim for claim in claims)))  # Or the case would hint at a claim.
    return {"claims": claims, "case": case}


def solve(claims: list[str], case: str) -> dict[str, Any]:
    return {
        "true": POOL.answer(claims),
        "change": Choice([*CURES.values(), *FALSE_CURES], CURES[CASES[case]]),
        "verdicts": POOL.explained(claims),
        "fault": CASES[case],
    }
