from typing import Any

import numpy as np

from grader.questions import Rubric

SCENARIOS = [
    ("a parcel will arrive late", "tracking number"),
    ("a loan will go unpaid", "contract number"),
    ("a patient will miss an appointment", "booking reference"),
    ("an order will be returned", "order number"),
    ("an engine will fail its inspection", "serial number"),
]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    event, feature = SCENARIOS[rng.integers(len(SCENARIOS))]
    percent = rng.choice([15, 20, 25, 30, 35, 40, 60, 65, 70, 75, 80, 85])
    return {"event": event, "feature": feature, "rows": rng.choice([200, 400, 500, 800, 1000]), "percent": percent}


def solve(reference: Any, feature: str, rows: int, percent: int) -> dict[str, Any]:
    error, majority = min(percent, 100 - percent), "positive" if percent > 50 else "negative"
    before, split = reference.entropy(np.array([percent, 100 - percent])), reference.information(1 / rows)
    return {
        "why": Rubric(
            {
                "Each branch holds one example and so is pure, which gives the highest possible gain": 1,
                "The training error is 0, as each example has a leaf of its own": 1,
                f"New examples have no branch and get the majority label, so about {error}% are wrong": 1,
                "Gain ratio divides by the entropy of the branch sizes, which is large for so many branches": 1,
            },
            f"Each {feature} has a branch with one example, so every branch is pure. No entropy remains, and the gain "
            f"is the label's whole entropy, {before:.2f} bits, which no test can beat. Each training example has its "
            f"own leaf, so the training error is 0. A new example has no branch and is always called {majority}, so "
            f"about {error}% of them are wrong. Gain ratio divides the gain by the entropy of the branch sizes, here "
            f"log2({rows}) = {split:.2f} bits, against at most 1 bit for a test with two branches.",
        )
    }
