import numpy as np


class Scaler:
    def fit(self, x):
        """Store the largest magnitude as `scale`, and return self."""
        # BEGIN SOLUTION
        self.scale = np.abs(x).max()
        return self
        # END SOLUTION

    def transform(self, x):
        # BEGIN SOLUTION
        return x / self.scale
        # END SOLUTION


def descend(gradient, w, steps):
    """Take steps of size 0.1."""
    # BEGIN SOLUTION
    for _ in range(steps):
        w = w - 0.1 * gradient(w)
    return w
    # END SOLUTION
