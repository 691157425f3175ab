from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    X = rng.integers(-2, 3, (3, 2)).astype(float)
    w, b = rng.choice([-1.0, -0.5, 0.5, 1.0], 2), rng.choice([-1.0, -0.5, 0.5, 1.0])
    sizes = np.abs(X @ w + b)
    require(sizes.max() <= 2 and len(set(sizes)) == 3 and np.count_nonzero(X) >= 4)
    return {"X": X, "y": rng.permutation([0, 1, rng.integers(2)]), "w": w, "b": b, "rate": rng.choice([0.2, 0.4, 0.5])}


def solve(reference: Any, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> dict[str, Any]:
    logits, start = X @ w + b, np.append(w, b)
    p, loss = reference.sigmoid(logits), reference.cross_entropy(logits, y)
    gradient = np.append(*reference.logistic_gradient(X, y, w, b, 0))
    require(np.abs(gradient).max() > 0.6)
    summed = "The loss is a sum over the examples, not a mean."
    return {
        "probabilities": Number(
            p,
            mistakes=[
                Mistake("sigmoid-mirrored", 1 - p, "A larger logit makes class 1 more probable. Check your signs."),
                Mistake("prediction-without-bias", reference.sigmoid(X @ w), "The logit includes the bias."),
            ],
        ),
        "loss": Number(
            loss,
            places=2,
            follows=follow("-sum(ln(where(y, probabilities, 1 - probabilities)))", y=y),
            mistakes=[
                Mistake("mean-cross-entropy", loss / 3, summed),
                Mistake("only-positive-labels", -y @ np.log(p), "Examples with label 0 add to the loss as well."),
                Mistake("common-logarithm", loss / np.log(10), "Use natural logarithms. Yours are to base 10."),
            ],
        ),
        "gradient": Number(
            gradient,
            places=2,
            follows=follow("(probabilities - y) @ rows", y=y, rows=np.c_[X, np.ones(3)]),
            mistakes=[
                Mistake("gradient-downhill", -gradient, "The gradient points uphill. Check the errors' signs."),
                Mistake("mean-cross-entropy", gradient / 3, summed),
            ],
        ),
        "moved": Number(
            start - rate * gradient,
            places=2,
            follows=follow("start - rate * gradient", start=start, rate=rate),
            mistakes=[Mistake("step-uphill", start + rate * gradient, "Descent moves against the gradient.")],
        ),
        "logits": logits,
        "own": np.where(y, p, 1 - p),
        "start": start,
    }
