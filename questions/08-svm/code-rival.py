from collections.abc import Callable
from itertools import cycle
from typing import Any

import numpy as np

from grader.questions import Code, Mistake


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "margin": rng.choice([0.5, 1.5, 2.0, 2.5, 3.0]),
        "squared": rng.random() < 0.5,
        "summary": rng.choice(["sum", "mean"]),
    }


def solve(reference: Any, margin: float, squared: bool, summary: str) -> dict[str, Any]:
    shapes = cycle([(4, 4, 0), (5, 3, -9), (1, 5, 0), (6, 2, 3), (3, 6, -9), (7, 3, 0)])

    def arguments(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        n, k, level = next(shapes)
        scores, labels = level + rng.integers(-8, 9, size=(n, k)) / 4, rng.integers(k, size=n)
        scores[1:2, labels[1 % n]] += 8  # One example is safely ahead.
        return scores, labels

    def loss(rivals: Callable[[np.ndarray, int], Any]) -> Callable[..., float]:
        def one(row: np.ndarray, label: int) -> float:
            # In units of the margin, the shortfall is a hinge loss.
            leads = np.reshape(row[label] - rivals(row, label), (-1, 1))
            return (margin * reference.hinge_loss(leads, 1, [1 / margin], 0)) ** (1 + squared)

        return lambda scores, labels: getattr(np, summary)(list(map(one, scores, labels)))

    return {
        "rival_loss": Code(
            f"""
            def rival_loss(scores, labels):
                correct = np.eye(scores.shape[1], dtype=bool)[labels]
                leads = scores[correct] - np.where(correct, -np.inf, scores).max(axis=1)
                return np.{summary}(({margin:g} - leads).clip(min=0){" ** 2" * squared})
            """,
            arguments=arguments,
            expected=loss(lambda row, label: np.delete(row, label).max()),
            mistakes=[
                Mistake(
                    "right-class-counted", loss(lambda row, _: row.max()), "The correct class is not its own rival."
                ),
                Mistake("every-rival-counted", loss(np.delete), "Only the strongest wrong class counts here."),
                Mistake(
                    "hidden-behind-zero",
                    loss(lambda row, label: np.delete(row, label).max(initial=0)),
                    "Try a row in which every score is negative.",
                ),
            ],
        )
    }
