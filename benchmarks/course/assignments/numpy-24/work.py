import numpy as np


def add_intercept(X):
    """Put a column of ones in front."""
    raise NotImplementedError


def squared_error(X, y, w):
    """The sum of squared residuals."""
    raise NotImplementedError


def gradient(X, y, w):
    """The gradient of the squared error."""
    raise NotImplementedError


def ridge(X, y, lam):
    """The closed-form ridge weights."""
    raise NotImplementedError


def standardise(X):
    """Give each column mean 0 and deviation 1."""
    raise NotImplementedError


def softmax(X):
    """The softmax of each row."""
    raise NotImplementedError


def distances(A, B):
    """The Euclidean distance from each row of A to each row of B."""
    raise NotImplementedError


def descend(X, y, rate, steps):
    """Gradient descent from zero."""
    raise NotImplementedError
