import numpy as np


def residuals(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return the (n,) predictions less the targets, for (n, d) X, (n,) y and (d,) w."""
    # BEGIN SOLUTION
    return X @ w - y
    # END SOLUTION


def objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, lam: float) -> float:
    """Return |Xw - y|^2 + lam |w|^2."""
    # BEGIN SOLUTION
    return np.sum(residuals(X, y, w) ** 2) + lam * (w @ w)
    # END SOLUTION


def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Return the (d,) weights that minimise the objective, for lam > 0."""
    # BEGIN SOLUTION
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    # END SOLUTION
