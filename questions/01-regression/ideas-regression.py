from typing import Any

import numpy as np
from _statements import twins

from grader.questions import Choice, require

# Each true statement has a false twin, and a paper shows at most one of the two.
CLAIMS = {
    "Every local minimum of the loss is also a global minimum.": (
        "Gradient descent can be trapped in a local minimum of the loss that is not global."
    ),
    "Adding a feature can never raise the least training error that is possible.": (
        "Adding a feature can never raise the error that the fitted model makes on new data."
    ),
    "If two columns of $X$ are equal, many weight vectors minimise the loss.": (
        "If two columns of $X$ are equal, no weight vector minimises the loss."
    ),
    "With more weights than examples, the Gram matrix $X^\\top X$ is always singular.": (
        "With more examples than weights, the Gram matrix $X^\\top X$ is always invertible."
    ),
    "The model with features $x$, $x^2$ and $x^3$ can be fitted in closed form.": (
        "The model with features $x$, $x^2$ and $x^3$ needs an iterative method to fit it."
    ),
    "Too large a fixed step size can make gradient descent diverge.": (
        "Gradient descent converges for any positive fixed step size, given enough steps."
    ),
    "The step sizes $1 / (k + 1)$ meet the Robbins-Monro conditions.": (
        "The step sizes $1 / (k + 1)^2$ meet the Robbins-Monro conditions."
    ),
    "In $k$-fold cross-validation, each example is used for training $k - 1$ times.": (
        "In $k$-fold cross-validation, each example is used for validation $k - 1$ times."
    ),
    "The leave-one-out error is always the same, however the examples are shuffled.": (
        "The 5-fold cross-validation error is always the same, however the examples are shuffled."
    ),
    "The lowest of many models' validation errors tends to understate the winner's error on new data.": (
        "The lowest of many models' validation errors tends to overstate the winner's error on new data."
    ),
    "With an intercept, the residuals of the best fit always add up to zero.": (
        "With an intercept, the best fit always has as many positive residuals as negative."
    ),
    "Multiplying a column of $X$ by 2 never changes the best fit's residuals.": (
        "Multiplying a column of $X$ by 2 always doubles its weight in the best fit."
    ),
    "The fitted model can make predictions after the training examples are thrown away.": (
        "The fitted model needs the stored training examples each time that it predicts."
    ),
}
POOL = twins(CLAIMS)
TASKS = {  # The powers of n and d in the work.
    "You compute the Gram matrix $X^\\top X$.": (1, 2),
    "You solve the normal equations, given $X^\\top X$ and $X^\\top y$.": (0, 3),
    "You take one step of batch gradient descent, working from $X$ and $y$.": (1, 1),
    "You predict one new example with the fitted model.": (0, 1),
}
GROWTHS = {"$n$ is doubled": (2, 1), "$d$ is doubled": (1, 2), "both $n$ and $d$ are doubled": (2, 2)}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    task = str(rng.choice(list(TASKS)))
    claims = POOL.draw(rng)
    # The question about the cost of a prediction would hint at this one.
    require(not ("predict" in task and any("training examples" in claim for claim in claims)))
    return {"claims": claims, "task": task, "growth": str(rng.choice(list(GROWTHS)))}


def solve(claims: list[str], task: str, growth: str) -> dict[str, Any]:
    powers = TASKS[task]
    return {
        "true": POOL.answer(claims),
        "cost": Choice(["1", "2", "4", "8", "16"], str(np.prod(np.power(GROWTHS[growth], powers))), shuffle=False),
        "verdicts": POOL.explained(claims),
        "work": " ".join(name + f"^{power}" * (power > 1) for name, power in zip("nd", powers, strict=True) if power),
    }
