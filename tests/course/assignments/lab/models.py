import numpy as np


class Scaler:
    def fit(self, x):
        """Store the largest magnitude as `scale`, and return self."""
        raise NotImplementedError

    def transform(self, x):
        raise NotImplementedError


def descend(gradient, w, steps):
    """Take steps of size 0.1."""
    raise NotImplementedError
