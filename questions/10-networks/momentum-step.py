from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

# How the text names each, and its slope in terms of its output: in LaTeX, and as a formula to follow.
ACTIVATIONS = {
    "sigmoid": ("the logistic sigmoid", "y(1 - y)", "outputs * (1 - outputs)"),
    "tanh": ("tanh", "1 - y^2", "1 - outputs ** 2"),
    "softplus": (r"softplus, $\ln(1 + e^z)$", "1 / (1 + e^{-z})", "1 - exp(-outputs)"),
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    activation = rng.choice(list(ACTIVATIONS))
    return {
        "activation": activation,
        "described": ACTIVATIONS[activation][0],
        "parameters": rng.choice([-0.6, -0.5, -0.4, -0.2, 0.2, 0.4, 0.5, 0.6], 2, replace=False),
        "x": rng.choice([-2.0, -1.0, 1.0, 2.0], 2, replace=False),
        "targets": rng.permutation([0.0, 1.0]),
        "previous": rng.choice([-0.4, -0.3, -0.2, 0.2, 0.3, 0.4], 2),
        "rate": rng.choice([0.2, 0.4, 0.5]),
        "beta": rng.choice([0.6, 0.8, 0.9]),
    }


def solve(
    reference: Any,
    activation: str,
    parameters: np.ndarray,
    x: np.ndarray,
    targets: np.ndarray,
    previous: np.ndarray,
    rate: float,
    beta: float,
) -> dict[str, Any]:
    inputs = np.column_stack([x, np.ones(2)])  # So that the bias is a second weight.
    sums = inputs @ parameters
    require(np.abs(sums).min() > 0.1)
    outputs, cache = reference.layer_forward(inputs, parameters[:, None], np.zeros(1), activation)
    doutputs = reference.squared_error_gradient(outputs, targets[:, None])
    gradient = reference.layer_backward(doutputs, cache)[1][:, 0]
    slopes = reference.slope(sums, activation)
    _, slope_formula, slope = ACTIVATIONS[activation]

    def stepped(gradient: np.ndarray, previous: np.ndarray) -> np.ndarray:
        return reference.momentum_step({"": parameters}, {"": gradient}, {"": previous}, rate, beta)[0][""]

    return {
        "outputs": Number(outputs[:, 0]),
        "gradient": Number(
            gradient,
            places=2,
            tolerance=0.015,  # Outputs that were rounded to 3 places can move it by 0.007.
            follows=follow(f"(2 * (outputs - t) * ({slope})) @ inputs", t=targets, inputs=inputs),
            mistakes=[
                Mistake("halved-gradient", gradient / 2, "The loss is a sum of whole squares: no mean, and no half."),
                Mistake("activation-skipped", doutputs[:, 0] @ inputs, "The slope of the activation is missing."),
            ],
        ),
        "moved": Number(
            stepped(gradient, previous),
            places=2,
            follows=follow("start - rate * gradient - carried", start=parameters, rate=rate, carried=beta * previous),
            mistakes=[
                Mistake("momentum-forgotten", stepped(gradient, 0 * previous), "The previous step has a part in this."),
                Mistake(
                    "rate-outside-the-step",
                    stepped(gradient, rate * previous),
                    "The learning rate multiplies the gradient alone, and not the previous step.",
                ),
            ],
        ),
        "sums": sums,
        "slopes": slopes,
        "deltas": doutputs[:, 0] * slopes,
        "slope_formula": slope_formula,
    }
