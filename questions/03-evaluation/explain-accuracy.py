from typing import Any

import numpy as np

from grader.questions import Rubric

SETTINGS = [("parts", "faulty"), ("payments", "fraudulent"), ("scans", "abnormal"), ("samples", "contaminated")]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    things, condition = SETTINGS[rng.integers(len(SETTINGS))]
    total, rare = int(rng.choice([500, 1000, 2000])), int(rng.integers(2, 6))
    return {
        "things": things,
        "condition": condition,
        "total": total,
        "positives": total * rare // 100,
        "tried": 10 * int(rng.integers(3, 10)),
        "percent": 100 - rare - int(rng.integers(2)),
        "misses_matter": bool(rng.integers(2)),
    }


def solve(reference: Any, total: int, positives: int, misses_matter: bool) -> dict[str, Any]:
    baseline = f"{reference.accuracy(np.arange(total) < positives, np.zeros(total)):.0%}"
    if misses_matter:
        measure, meaning = "recall", "the share of the positives that are flagged"
        move, price = "lower", "more false alarms"
    else:
        measure, meaning = "precision", "the share of the flags that are right"
        move, price = "raise", "more missed positives"
    criteria = {
        f"Notes that flagging nothing is already {baseline} accurate": 1,
        "Says that choosing on the test set makes the figure optimistic, and to choose and test on separate data": 1,
        f"Picks {measure}, as {meaning}": 1,
        f"Says to {move} the threshold, at the price of {price}": 1,
    }
    model = (
        f"It is not impressive, since flagging nothing is already {baseline} accurate. The best of many versions was "
        "partly lucky on this test set, so the figure is optimistic: choose on a validation set, and measure the "
        f"winner once on fresh test data. The customer needs {measure}, {meaning}. To favour it, {move} the "
        f"threshold, at the price of {price}."
    )
    return {"review": Rubric(criteria, model)}
