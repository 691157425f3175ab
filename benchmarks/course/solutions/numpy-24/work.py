import numpy as np


def add_intercept(X):
    """Put a column of ones in front."""
    # BEGIN SOLUTION
    return np.column_stack([np.ones(len(X)), X])
    # END SOLUTION


def squared_error(X, y, w):
    """The sum of squared residuals."""
    # BEGIN SOLUTION
    residuals = X @ w - y
    return np.sum(residuals**2)
    # END SOLUTION


def gradient(X, y, w):
    """The gradient of the squared error."""
    # BEGIN SOLUTION
    return 2 * X.T @ (X @ w - y)
    # END SOLUTION


def ridge(X, y, lam):
    """The closed-form ridge weights."""
    # BEGIN SOLUTION
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    # END SOLUTION


def standardise(X):
    """Give each column mean 0 and deviation 1."""
    # BEGIN SOLUTION
    return (X - X.mean(axis=0)) / X.std(axis=0)
    # END SOLUTION


def softmax(X):
    """The softmax of each row."""
    # BEGIN SOLUTION
    shifted = np.exp(X - X.max(axis=1, keepdims=True))
    return shifted / shifted.sum(axis=1, keepdims=True)
    # END SOLUTION


def distances(A, B):
    """The Euclidean distance from each row of A to each row of B."""
    # BEGIN SOLUTION
    return np.sqrt(((A[:, None] - B[None]) ** 2).sum(axis=2))
    # END SOLUTION


def descend(X, y, rate, steps):
    """Gradient descent from zero."""
    # BEGIN SOLUTION
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        w = w - rate * 2 * X.T @ (X @ w - y)
    return w
    # END SOLUTION
