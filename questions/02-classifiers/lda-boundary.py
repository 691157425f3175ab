from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    first = int(rng.integers(2, 6))
    sizes, low = [first, 7 - first], int(rng.integers(1, 4))
    means = rng.permutation([low, low + rng.integers(2, 5)])
    # Differences round a circle add up to 0, so each class has a whole number for its mean.
    deviations = [np.diff(each, append=each[0]) for each in (rng.integers(0, 4, size) for size in sizes)]
    require(all(each.any() for each in deviations))
    groups = [np.sort(mean + each) for mean, each in zip(means, deviations, strict=True)]
    return {
        "x": np.concatenate(groups).astype(float),
        "y": np.repeat([0, 1], sizes),
        "query": float(rng.integers(low, means.max() + 1)),
    }


def solve(reference: Any, x: np.ndarray, y: np.ndarray, query: float) -> dict[str, Any]:
    model = reference.LDA().fit(x[:, None], y)
    variance, means = model.covariance[0, 0], model.means[:, 0]
    (slope,), offset = reference.lda_boundary(model.priors, model.means, model.covariance)
    prior_odds, logit = reference.log_odds(model.priors[1]), slope * query + offset
    posterior = reference.sigmoid(logit)
    require(abs(logit) < 2 and abs(variance - 1) > 0.1)
    return {
        "variance": Number(
            variance,
            places=2,
            mistakes=[
                Mistake("pooled-divided-by-n", variance * 5 / 7, "Check the divisor: two means have been estimated."),
                Mistake("covariance-of-all-rows", x.var() * 7 / 5, "Measure each example from its own class's mean."),
            ],
        ),
        "slope": Number(
            slope,
            follows=follow("gap / variance", gap=means[1] - means[0]),
            mistakes=[
                Mistake("classes-swapped", -slope, "These are the log-odds of class 1 against class 0."),
                Mistake("deviation-for-variance", slope * variance**0.5, "You divided by the standard deviation."),
            ],
        ),
        "offset": Number(
            offset,
            places=2,
            tolerance=0.02,
            follows=follow("prior_odds - slope * middle", prior_odds=prior_odds, middle=means.mean()),
            mistakes=[
                Mistake("boundary-without-priors", offset - prior_odds, "The classes are not equally common."),
                Mistake("prior-odds-inverted", offset - 2 * prior_odds, "Your ratio of the priors is upside down."),
            ],
        ),
        "posterior": Number(
            posterior,
            places=2,
            follows=follow("sigmoid(slope * x + offset)", x=query),
            mistakes=[Mistake("sigmoid-mirrored", 1 - posterior, "That is the probability of the other class.")],
        ),
        "means": means,
        "deviations": x - means[y],
        "logit": logit,
    }
