from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

TIES_INTENDED = True  # One weight is exactly 0, where the penalty has its corner.


def draw(rng: np.random.Generator) -> dict[str, Any]:
    X, j = rng.integers(-2, 3, (3, 2)).astype(float), int(rng.integers(2))
    require(np.count_nonzero(X, axis=0).min() >= 2)
    bias, weights = float(rng.integers(1, 4)), np.insert([rng.choice([-3.0, -2.0, 2.0, 3.0])], j, 0)
    y = bias + X @ weights + rng.choice([-3, -2, -1, 1, 2, 3], 3)
    return {"X": X, "y": y, "bias": bias, "weights": weights, "lam": float(rng.integers(2, 7)), "j": j}


def solve(
    reference: Any, X: np.ndarray, y: np.ndarray, bias: float, weights: np.ndarray, lam: float, j: int
) -> dict[str, Any]:
    def slopes(penalty: float) -> np.ndarray:
        return np.append(*reference.lasso_subgradient(X, y, bias, weights, penalty))

    def best_weight(penalty: float) -> float:
        return reference.coordinate_update(X, y, bias, weights, j, penalty, 0)

    loss, error = (reference.lasso_loss(X, y, bias, weights, penalty) for penalty in (lam, 0))
    subgradient, smooth, best = slopes(lam), slopes(0), best_weight(lam)
    curvature, unit = X[:, j] @ X[:, j], np.eye(3)
    wrong_best = [Mistake("penalty-left-out", best_weight(0), "That value minimises the squared error alone.")]
    if best:
        hint = "The squared error's slope has a factor of 2, but the penalty's has none."
        wrong_best.append(Mistake("threshold-not-halved", best_weight(2 * lam), hint))
    else:
        past_zero = best_weight(0) - np.sign(best_weight(0)) * lam / (2 * curvature)
        hint = "Your derivative assumes a sign for the weight. Check that your answer has that sign."
        wrong_best.append(Mistake("shrunk-past-zero", past_zero, hint))
    return {
        "loss": Number(
            loss,
            places=0,
            mistakes=[
                Mistake("bias-in-lasso-penalty", loss + lam * abs(bias), "The bias is not penalised."),
                Mistake("weights-squared", error + lam * weights @ weights, "The lasso does not square the weights."),
            ],
        ),
        "subgradient": Number(
            subgradient,
            places=0,
            mistakes=[
                Mistake("sign-of-zero-is-one", subgradient + lam * unit[j + 1], "The sign of 0 counts as 0 here."),
                Mistake("bias-slope-penalised", subgradient + lam * unit[0], "The bias is not penalised."),
                Mistake("gradient-without-two", subgradient - smooth / 2, "A square's slope has a factor of 2."),
            ],
        ),
        "best": Number(
            best,
            places=2,
            follows=follow(
                f"-sign(subgradient[{j + 1}]) * maximum(abs(subgradient[{j + 1}]) - lam, 0) / (2 * curvature)",
                lam=lam,
                curvature=curvature,
            ),
            mistakes=wrong_best,
        ),
        "residuals": bias + X @ weights - y,
        "smooth": smooth,
        "curvature": curvature,
    }
