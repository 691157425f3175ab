from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow

# For X on the left of the product and on its right.
FORMULAS = [("transpose(X) @ dS", "dS @ transpose(W) + dS"), ("dS @ transpose(X)", "transpose(W) @ dS + dS")]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    X, W = (rng.choice([-2.0, -1.0, 0.0, 1.0, 2.0], (2, 2), replace=False) for _ in range(2))
    return {"X": X, "W": W, "side": rng.integers(2)}


def solve(reference: Any, X: np.ndarray, W: np.ndarray, side: int) -> dict[str, Any]:
    def backward(X: np.ndarray, W: np.ndarray, upstream: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The product's shares for X and W."""
        return reference.matmul_backward(upstream, W, X)[::-1] if side else reference.matmul_backward(upstream, X, W)

    S = (W @ X if side else X @ W) + X
    dS = reference.power_backward(np.ones((2, 2)), S, 2)
    through_product, dW = backward(X, W, dS)
    untransposed = backward(X.T, W.T, dS)
    transpose = "One factor of your product needs a transpose. Follow a single entry through to see which."
    one_share = "X is used twice, and you have only one of its shares."
    return {
        "S": Number(
            S,
            places=0,
            mistakes=[Mistake("entrywise-product", X * W + X, "This is a matrix product, not one entry by entry.")],
        ),
        "dS": Number(dS, places=0, follows=follow("2 * S")),
        "dW": Number(
            dW,
            places=0,
            follows=follow(FORMULAS[side][0], X=X),
            mistakes=[
                Mistake("transpose-left-out", untransposed[1], transpose),
                Mistake("product-gradient-transposed", dW.T, "Your rows and columns have changed places."),
            ],
        ),
        "dX": Number(
            through_product + dS,
            places=0,
            follows=follow(FORMULAS[side][1], W=W),
            mistakes=[
                Mistake("transpose-left-out", untransposed[0] + dS, transpose),
                Mistake("assigned-not-accumulated", through_product, one_share),
                Mistake("assigned-not-accumulated", dS, one_share),
            ],
        ),
    }
