import numpy as np


def mean(x):
    """The mean of a vector."""
    raise NotImplementedError


def center(x):
    """A new vector with mean zero."""
    raise NotImplementedError
