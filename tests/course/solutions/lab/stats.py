import numpy as np


def mean(x):
    """The mean of a vector."""
    # BEGIN SOLUTION
    return np.sum(x) / len(x)  # reference-canary
    # END SOLUTION


def center(x):
    """A new vector with mean zero."""
    # BEGIN SOLUTION
    return x - np.mean(x)
    # END SOLUTION
