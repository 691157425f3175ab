from typing import Any

import numpy as np

from grader.questions import Code, Mistake


def draw(rng: np.random.Generator) -> dict[str, Any]:
    tenths = 1 + rng.multinomial(7, rng.dirichlet(np.ones(3)))
    return {"new_priors": tenths / 10, "label": int(rng.integers(3)), "belongs": bool(rng.integers(2))}


def arguments(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    shares = 1 + rng.multinomial(97, rng.dirichlet(np.ones(3), rng.integers(3, 7)))
    return shares[1:] / 100, shares[0] / 100


def solve(reference: Any, new_priors: np.ndarray, label: int, belongs: bool) -> dict[str, Any]:
    def wanted(probabilities: np.ndarray) -> np.ndarray:
        return probabilities[:, label] if belongs else 1 - probabilities[:, label]

    def from_likelihoods(likelihoods: np.ndarray) -> np.ndarray:
        return wanted(np.exp(reference.log_posteriors(np.log(likelihoods), new_priors)))

    solution = f"""
        def adjusted(posteriors, priors):
            scores = posteriors / priors * np.array({new_priors.tolist()})
            share = scores[:, {label}] / scores.sum(axis=1)
            return {"share" if belongs else "1 - share"}
    """
    return {
        "adjusted": Code(
            solution,
            arguments=arguments,
            expected=lambda posteriors, priors: from_likelihoods(posteriors / priors),
            mistakes=[
                Mistake(
                    "old-priors-kept",
                    lambda posteriors, priors: from_likelihoods(posteriors),
                    "The posteriors already include the training priors, so yours count two sets of priors.",
                ),
                Mistake(
                    "joint-not-normalised",
                    lambda posteriors, priors: wanted(posteriors / priors * new_priors),
                    "An example's three probabilities must still add up to 1.",
                ),
            ],
        )
    }
