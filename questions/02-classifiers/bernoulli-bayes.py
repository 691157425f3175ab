from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

WORDS = ["free", "offer", "today", "account", "meeting", "click", "thanks", "urgent"]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    sizes = rng.choice([3, 6, 8, 18], 2, replace=False)
    return {
        "words": [f'"{word}"' for word in rng.choice(WORDS, 3, replace=False)],
        "sizes": sizes,
        "counts": rng.integers(0, sizes[:, None] + 1, (2, 3)),
        "message": rng.permutation([0, 1, rng.integers(2)]),
    }


def solve(reference: Any, sizes: np.ndarray, counts: np.ndarray, message: np.ndarray) -> dict[str, Any]:
    X = np.vstack([np.arange(size)[:, None] < row for size, row in zip(sizes, counts, strict=True)])
    model = reference.BernoulliNaiveBayes().fit(X.astype(float), np.repeat([0, 1], sizes))
    theta, likelihoods = model.theta, np.exp(model.log_likelihoods(message[None])[0])
    posterior = np.exp(model.predict_log_proba(message[None])[0, 1])
    require(likelihoods.min() > 0.02 and 0.11 < posterior < 0.9)
    return {
        "theta": Number(
            theta,
            mistakes=[
                Mistake("no-smoothing", counts / sizes[:, None], "These are raw shares. Apply the smoothing."),
                Mistake(
                    "smoothing-denominator",
                    (counts + 1) / (sizes[:, None] + 1),
                    "Smoothing adds an imagined message for each value of the feature, and there is more than one.",
                ),
            ],
        ),
        "likelihoods": Number(
            likelihoods,
            places=4,
            tolerance=0.0002,
            follows=follow(
                "[prod(where(x, theta[0], 1 - theta[0])), prod(where(x, theta[1], 1 - theta[1]))]", x=message
            ),
            mistakes=[
                Mistake("absent-features-ignored", (theta**message).prod(axis=1), "An absent word is evidence too."),
                Mistake("prior-in-likelihood", likelihoods * model.priors, "A likelihood does not include the prior."),
            ],
        ),
        "posterior": Number(
            posterior,
            places=2,
            follows=follow("sizes[1] * likelihoods[1] / (sizes @ likelihoods)", sizes=sizes),
            mistakes=[
                Mistake("prior-left-out", likelihoods[1] / likelihoods.sum(), "The classes are not equally common."),
                Mistake(
                    "joint-not-normalised",
                    likelihoods[1] * model.priors[1],
                    "That is a joint probability. The posteriors of the two classes must add up to 1.",
                ),
            ],
        ),
        "factors": np.where(message, theta, 1 - theta),
    }
