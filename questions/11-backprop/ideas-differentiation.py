from typing import Any

import numpy as np
from _statements import singles

from grader.questions import Mistake, Number

STATEMENTS = {
    "In general, reverse mode has to keep, or compute again, values from the forward pass.": (
        True,
        "Local derivatives depend on them.",
    ),
    "The number of paths in a graph can grow exponentially with its number of nodes.": (
        True,
        "Each diamond in a chain doubles it.",
    ),
    "The product of many local derivatives, each below 1/2 in size, is close to zero.": (
        True,
        "This is why gradients vanish.",
    ),
    "Automatic differentiation can handle a program that contains a loop.": (
        True,
        "Each round adds nodes to the graph.",
    ),
    "An addition of two numbers hands its gradient unchanged to both of them.": (True, "Both local derivatives are 1."),
    "The gradient of a loss with respect to an array always has as many entries as that array.": (
        True,
        "Each entry has a derivative.",
    ),
    "The derivative of an output with respect to an input that feeds it can be zero although no local derivative is.": (
        True,
        "Paths can cancel.",
    ),
    "The backward rule of an operation is linear in the gradient that arrives.": (
        True,
        "It multiplies that by local derivatives.",
    ),
    "Automatic differentiation estimates each derivative from a small change in the input.": (
        False,
        "It applies exact rules.",
    ),
    "Forward and reverse mode give different derivatives, even in exact arithmetic.": (
        False,
        "Both add up the same products.",
    ),
    "The reverse sweep may visit the nodes in any order, as long as it visits each of them once.": (
        False,
        "A node must wait for all that use it.",
    ),
    "Reverse mode needs a learning rate in order to find a gradient.": (
        False,
        "Only the optimiser uses one.",
    ),
    "In floating point, the error of a finite difference tends to zero with its step.": (
        False,
        "Rounding takes over.",
    ),
    "The chain rule applies to nodes with one or two parents, but not with three.": (
        False,
        "The chain rule allows any number.",
    ),
    "The mean of ten numbers hands the whole of its gradient to each of them.": (False, "Each gets a tenth."),
    "An array that was broadcast takes its gradient from the first of its copies alone.": (
        False,
        "All the copies count.",
    ),
}
POOL = singles(STATEMENTS)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    inputs, outputs = rng.choice(np.arange(3, 40), 2, replace=False)
    return {
        "statements": POOL.draw(rng),
        "inputs": inputs,
        "outputs": outputs,
        "mode": rng.choice(["forward", "reverse"]),
    }


def solve(statements: list[str], inputs: int, outputs: int, mode: str) -> dict[str, Any]:
    sweeps, other = (inputs, outputs) if mode == "forward" else (outputs, inputs)
    mistakes = [
        Mistake("modes-swapped", other, "At which end of the graph does a sweep in this mode start?"),
        Mistake("sweep-for-each-pair", inputs * outputs, "One sweep gives many derivatives at once."),
    ]
    return {
        "true": POOL.answer(statements),
        "sweeps": Number(sweeps, places=0, mistakes=mistakes),
        "verdicts": POOL.explained(statements),
    }
