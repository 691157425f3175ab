"""Linear regression: features, the loss, and ways to minimise it.

Arrays hold floats, with one example in each row. A shape such as (n,) is a flat vector. Leave arguments unchanged.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np


def add_intercept(X: np.ndarray) -> np.ndarray:
    """Return the (n, d + 1) matrix whose first column is all ones, followed by the columns of the (n, d) matrix X.

    The column is always added, whatever X holds.
    """
    raise NotImplementedError


def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    """Return the (n, degree) matrix with columns x, x^2, ..., x^degree, for x of shape (n,) and degree >= 1.

    There is no column of ones.
    """
    raise NotImplementedError


def threshold_features(x: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """Return the (n, m) matrix whose entry [i, j] is 1 if x[i] is at least thresholds[j], and otherwise 0.

    x has shape (n,) and thresholds (m,). Columns follow the order of the thresholds, which need not be sorted.
    """
    raise NotImplementedError


def squared_error(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> float:
    """Return |Xw - y|^2: a sum over the examples, not a mean, and with no factor of one half.

    X has shape (n, d), y (n,) and w (d,). X is used as it is: no intercept column is added.
    """
    raise NotImplementedError


def squared_error_gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return the (d,) gradient of squared_error(X, y, w) with respect to w."""
    raise NotImplementedError


def least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the (d,) weights that minimise |Xw - y|^2.

    X has shape (n, d) and linearly independent columns, and y has shape (n,). No intercept column is added.
    """
    raise NotImplementedError


def min_norm_least_squares(X: np.ndarray, y: np.ndarray, cutoff: float = 1e-6) -> np.ndarray:
    """Return the shortest of the (d,) weight vectors that minimise |Xw - y|^2.

    X has shape (n, d) and y (n,). Columns may be dependent, and d may exceed n. No intercept column is added.
    A singular value of X counts as zero if it is at most `cutoff` times the largest one.
    """
    raise NotImplementedError


class LinearRegression:
    """Least squares with an intercept: the prediction for a row x is bias + x . weights."""

    bias: float
    weights: np.ndarray

    def fit(self, X: np.ndarray, y: np.ndarray) -> LinearRegression:
        """Set `bias`, a number, and `weights`, of shape (d,), to minimise the squared error. Return self.

        X has shape (n, d) and no column of ones, and y has shape (n,). You may assume that the minimum is unique.
        Each call starts afresh: nothing of an earlier fit remains, in this model or from another.
        """
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return the (m,) predictions for the rows of the (m, d) matrix X."""
        raise NotImplementedError


def fixed_step_size(X: np.ndarray) -> float:
    """Return 1 / L, where L is the largest eigenvalue of the Hessian of |Xw - y|^2, for X of shape (n, d)."""
    raise NotImplementedError


def robbins_monro_step_size(k: int, first: float, half_life: float) -> float:
    """Return the size of step k = 0, 1, 2, ... in the handout's Robbins-Monro schedule.

    It is `first` at k = 0, half of that at k = half_life, a third at k = 2 * half_life, and so on, smoothly.
    """
    raise NotImplementedError


def gradient_descent(
    gradient: Callable[[np.ndarray], np.ndarray],
    start: np.ndarray,
    step_size: Callable[[int], float],
    tolerance: float,
    max_steps: int,
) -> np.ndarray:
    """Descend from the (d,) point `start`, which must not be changed, and return the last point reached.

    gradient(w) takes a (d,) point and gives the (d,) gradient there. step_size(k) gives the size of step k, and the
    first step is k = 0.

    Before each step, stop if the Euclidean norm of the gradient at the current point is at most `tolerance`.
    Stop too once `max_steps` steps have been taken; it may be 0. There is no other reason to stop, and stopping
    without having converged is not an error.
    """
    raise NotImplementedError
