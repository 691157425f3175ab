"""The checks, in a form that ml-grader and the peer both run: a name, and how to draw arguments for it."""

import itertools

import torch

STEPS, INPUT, HIDDEN = 6, 5, 8
CASES = list(itertools.product(["cell", "sequence", "attention", "input_gradient"], [2, 7]))


def draw(name, size, rng):
    state = [(size, HIDDEN), (size, HIDDEN), (HIDDEN + INPUT, 4 * HIDDEN), (4 * HIDDEN,)]
    shapes = {"cell": [(size, INPUT), *state], "attention": [(size, HIDDEN), (STEPS, HIDDEN)]}
    return [torch.tensor(rng.normal(size=shape)) for shape in shapes.get(name, [(STEPS, size, INPUT), *state])]
