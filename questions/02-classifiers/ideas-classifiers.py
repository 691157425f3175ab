from typing import Any

import numpy as np
from _statements import twins

from grader.questions import Choice

# Each true statement has a false twin, and a paper shows at most one of the two.
CLAIMS = {
    "Logistic regression is a discriminative model.": "Logistic regression is a generative model.",
    "Once fitted, naive Bayes can be used to sample new feature vectors.": (
        "Once fitted, naive Bayes holds too little to sample new feature vectors."
    ),
    "The decision boundary of LDA is linear in the features.": (
        "The decision boundary of LDA can be curved if the priors are unequal."
    ),
    "Naive Bayes assumes that the features are independent within each class.": (
        "Naive Bayes assumes that the features are independent of the class."
    ),
    "With few examples and many features, QDA is more prone to overfit than LDA.": (
        "With few examples and many features, LDA is more prone to overfit than QDA."
    ),
    "On linearly separable data, the unpenalised logistic loss has no finite minimiser.": (
        "On linearly separable data, the unpenalised logistic loss reaches zero at finite weights."
    ),
    "The weights of logistic regression must in general be found by iteration.": (
        "The weights of logistic regression can in general be found in closed form."
    ),
    "In unsmoothed Bernoulli naive Bayes, an example with a value unseen in a class has a likelihood there of 0.": (
        "In unsmoothed Bernoulli naive Bayes, an example with a value unseen in a class has a likelihood there of 1."
    ),
    "Giving naive Bayes a second copy of a feature makes it count that evidence twice.": (
        "Giving naive Bayes a second copy of a feature always leaves its posteriors unchanged."
    ),
    "The cross-entropy loss of logistic regression is convex in the weights.": (
        "The cross-entropy loss of logistic regression can have local minima that are not global."
    ),
    "Doubling a logistic regression's weights and bias leaves its decision boundary in place.": (
        "Doubling a logistic regression's weights and bias leaves its probabilities unchanged."
    ),
    "Laplace smoothing never moves a Bernoulli estimate further from one half.": (
        "Laplace smoothing never makes a Bernoulli estimate smaller than it was."
    ),
    "The time that a fitted QDA model takes to predict does not depend on the number of training examples.": (
        "The time that a fitted QDA model takes to predict grows with the number of training examples."
    ),
}
POOL = twins(CLAIMS)


def parameter_counts(d: int) -> dict[str, dict[str, int]]:
    gaussian, symmetric = {"the priors": 1, "the means": 2 * d}, d * (d + 1) // 2
    return {
        "logistic regression": {"the bias": 1, "the weights": d},
        "Bernoulli naive Bayes": {"the priors": 1, "the features' probabilities in the two classes": 2 * d},
        "Gaussian naive Bayes (with variances for each class)": gaussian | {"the variances": 2 * d},
        "LDA (as two Gaussian distributions and their priors)": gaussian | {"one symmetric matrix": symmetric},
        "QDA (as two Gaussian distributions and their priors)": gaussian | {"two symmetric matrices": 2 * symmetric},
    }


def draw(rng: np.random.Generator) -> dict[str, Any]:
    d = int(rng.integers(4, 11))
    return {
        "claims": POOL.draw(rng),
        "d": d,
        "model": str(rng.choice(list(parameter_counts(d)))),
    }


def solve(claims: list[str], d: int, model: str) -> dict[str, Any]:
    counts = parameter_counts(d)
    totals = {name: str(sum(parts.values())) for name, parts in counts.items()}
    return {
        "true": POOL.answer(claims),
        "parameters": Choice(list(totals.values()), totals[model], shuffle=False),
        "verdicts": POOL.explained(claims),
        "breakdown": ", ".join(f"{count} for {what}" for what, count in counts[model].items()),
    }
