from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    deviations = rng.choice(np.arange(-4.0, 5), 3, replace=False)
    require(abs(deviations.sum()) <= 5)
    return {
        "x": rng.integers(2, 8) + np.append(deviations, -deviations.sum()),
        "gamma": rng.choice([2.0, 3.0]),
        "beta": rng.choice([-2.0, -1.0, 1.0, 2.0]),
        "upstream": rng.permutation([0.0, *rng.choice([-2.0, -1.0, 1.0, 2.0, 3.0], 3, replace=False)]),
        "running": rng.integers([1, 2], [6, 10]).astype(float),
        "share": rng.choice([0.1, 0.2]),
        "query": float(rng.integers(10)),
    }


def solve(
    reference: Any,
    x: np.ndarray,
    gamma: float,
    beta: float,
    upstream: np.ndarray,
    running: np.ndarray,
    share: float,
    query: float,
) -> dict[str, Any]:
    X, learnt = x.reshape(4, 1, 1, 1), (np.array([gamma]), np.array([beta]))
    output, cache = reference.batchnorm_forward(X, *learnt)
    _, *gradients = reference.batchnorm_backward(upstream.reshape(X.shape), cache)
    statistics, z = np.array([x.mean(), x.var()]), (output.ravel() - beta) / gamma
    updated = np.ravel(reference.update_running(X, tuple(running[:, None]), share))

    def predict(statistics: np.ndarray) -> float:
        return reference.batchnorm_predict(np.full((1, 1, 1, 1), query), *learnt, tuple(statistics[:, None])).item()

    standardised = "(x - statistics[0]) / sqrt(statistics[1])"
    by_n = "You divide the variance by one less than the number of values."
    return {
        "statistics": Number(
            statistics, places=2, mistakes=[Mistake("sample-variance", [x.mean(), x.var(ddof=1)], by_n)]
        ),
        "output": Number(
            output.ravel(),
            places=2,
            follows=follow(f"gamma * {standardised} + beta", x=x, gamma=gamma, beta=beta),
            mistakes=[
                Mistake("root-left-out", gamma * z / x.std() + beta, "You divide by the variance itself."),
                Mistake("scale-and-shift-left-out", z, "These are standardised. The layer then scales and shifts."),
            ],
        ),
        "gradients": Number(
            np.ravel(gradients),
            places=2,
            tolerance=0.025,  # Room for standardised values that were worked back from the rounded outputs.
            follows=follow(f"[g @ ({standardised}), sum(g)]", x=x, g=upstream),
            mistakes=[
                Mistake("input-for-standardised", [upstream @ x, upstream.sum()], "What does the scale multiply?")
            ],
        ),
        "predicted": Number(
            predict(updated),
            places=2,
            follows=follow(
                "gamma * (query - old[0] - share * statistics[0]) / sqrt(old[1] + share * statistics[1]) + beta",
                gamma=gamma,
                beta=beta,
                query=query,
                share=share,
                old=(1 - share) * running,
            ),
            mistakes=[
                Mistake(
                    "batch-statistics-at-test-time",
                    predict(statistics),
                    "You standardise with the last batch's own statistics. Which ones serve at test time?",
                ),
                Mistake("running-not-updated", predict(running), "The last batch also moves the running statistics."),
            ],
        ),
        "z": z,
        "updated": updated,
    }
