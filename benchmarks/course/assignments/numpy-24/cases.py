"""The checks, in a form that ml-grader and the peer both run: a name, and how to draw arguments for it."""

import itertools

ARGUMENTS = {
    "add_intercept": lambda X, y, w: (X,),
    "squared_error": lambda X, y, w: (X, y, w),
    "gradient": lambda X, y, w: (X, y, w),
    "ridge": lambda X, y, w: (X, y, 0.5),
    "standardise": lambda X, y, w: (X,),
    "softmax": lambda X, y, w: (X,),
    "distances": lambda X, y, w: (X, X[:5] + w),
    "descend": lambda X, y, w: (X, y, 0.002, 10),
}
CASES = list(itertools.product(ARGUMENTS, [10, 30, 60]))


def draw(name, size, rng):
    return ARGUMENTS[name](rng.normal(size=(size, 4)), rng.normal(size=size), rng.normal(size=4))
