from typing import Any

import numpy as np
from _states import NEW_STATE

from grader.questions import Choice, Mistake, Number, follow, require

T, SPAN = 4, 2
EFFECTS = ["In the opposite direction.", "In the same direction, but less far.", "In the same direction, and further."]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "w_x": float(rng.choice([-0.6, -0.4, 0.3, 0.5, 0.7])),
        "w_h": float(rng.choice([-0.9, -0.8, -0.6, 0.6, 0.8, 0.9])),
        "h0": float(rng.choice([-0.5, -0.2, 0.2, 0.5])),
        "x": rng.choice([-1.0, -0.5, 0.5, 1.0], T),
        "y": rng.choice([-0.5, 0.0, 0.5], T),
    }


def deltas_from_states(span: int) -> str:
    """The backward pass, as a formula."""
    terms: list[str] = []
    for t in reversed(range(T)):
        later = f" + w * {terms[0]}" if (t + 1) % span else ""
        terms.insert(0, f"(2 * (states[{t}] - y[{t}]){later}) * (1 - states[{t}] ** 2)")
    return f"[{', '.join(terms)}]"


def solve(reference: Any, w_x: float, w_h: float, h0: float, x: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    weights = {"W_x": np.array([[w_x]]), "W_h": np.array([[w_h]]), "b_h": np.zeros(1)}
    xs, start = x.reshape(1, T, 1), np.array([[h0]])
    states = reference.elman_forward(xs, start, weights, "tanh")[0].ravel()
    from_zero = reference.elman_forward(xs, 0 * start, weights, "tanh")[0]
    outside, before = 2 * (states - y), np.append(h0, states[:-1])

    def backward(span: int) -> tuple[np.ndarray, np.ndarray]:
        found = reference.truncated_gradients(outside.reshape(xs.shape), xs, start, weights, "tanh", span)
        return found["xs"].ravel() / w_x, np.append(found["W_x"], found["W_h"])

    def by_step(span: int, values: np.ndarray, *mistakes: Mistake) -> Number:
        alone = Mistake("no-path-through-time", outside * (1 - states**2), "A state also affects the next step.")
        follows = follow(deltas_from_states(span), w=w_h, y=y)
        return Number(values, tolerance=0.003, follows=follows, mistakes=[alone, *mistakes])

    def summed(name: str, values: np.ndarray, *mistakes: Mistake) -> Number:
        follows = follow(f"[{name} @ x, {name} @ [h0, states[0], states[1], states[2]]]", x=x, h0=h0)
        return Number(values, places=2, tolerance=0.012, follows=follows, mistakes=mistakes)

    (deltas, full), (cut_deltas, truncated) = backward(T), backward(SPAN)
    require(min(abs(full[0]), abs(truncated[0]), abs(full[0] - truncated[0])) > 0.05)
    ratio, last = truncated[0] / full[0], cut_deltas[SPAN:]
    return {
        "states": Number(
            states,
            places=4,
            tolerance=0.0005,
            mistakes=[Mistake("initial-state-ignored", from_zero, "The state before the first step is not zero.")],
        ),
        "deltas": by_step(T, deltas, Mistake("loss-halved", deltas / 2, "This loss has no factor of a half.")),
        "full": summed("deltas", full, Mistake("gradient-from-the-new-state", [full[0], deltas @ states], NEW_STATE)),
        "cut_deltas": by_step(
            SPAN, cut_deltas, Mistake("nothing-truncated", deltas, "No gradient crosses from one chunk to the other.")
        ),
        "truncated": summed(
            "cut_deltas",
            truncated,
            Mistake("last-chunk-only", [last @ x[SPAN:], last @ before[SPAN:]], "Both chunks add to the gradients."),
        ),
        "effect": Choice(
            EFFECTS,
            EFFECTS[int(ratio > 0) + int(ratio > 1)],
            follows=follow("(truncated[0] / full[0] > 0) + (truncated[0] / full[0] > 1)"),
        ),
        "a": w_x * x + w_h * before,
        "outside": outside,
    }
