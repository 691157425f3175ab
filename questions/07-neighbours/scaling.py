from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require, smallest

FLATS = ["flat P", "flat Q", "flat R", "flat S"]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    low = np.array([rng.integers(3, 7) * 10, rng.integers(1, 5) * 100])
    tenth = np.array([rng.choice([2.0, 4, 5]), rng.choice([50.0, 100, 200])])
    inner = rng.permuted(np.tile(np.arange(1, 10)[:, None], 2), axis=0)
    steps = rng.permuted(np.vstack([[0, 0], [10, 10], inner[:2]]), axis=0)
    return {"X": low + tenth * steps, "query": low + tenth * inner[2]}


def solve(reference: Any, X: np.ndarray, query: np.ndarray) -> dict[str, Any]:
    flats, (moved,) = reference.scale_by_range(X, query[None])
    before = reference.euclidean_distances(query[None], X)[0]
    distances = reference.euclidean_distances(moved[None], flats)[0]
    raw = smallest(dict(zip(FLATS, before, strict=True)), margin=10)
    scaled = smallest(dict(zip(FLATS, distances, strict=True)), margin=0.03)
    require(raw != scaled)
    return {
        "raw": Choice(FLATS, raw, shuffle=False),
        "moved": Number(
            moved,
            places=2,
            mistakes=[
                Mistake(
                    "divided-by-the-maximum", query / X.max(axis=0), "The smallest training value should become 0."
                ),
                Mistake("minimum-not-subtracted", query / np.ptp(X, axis=0), "Shift each feature before you divide."),
            ],
        ),
        "distances": Number(
            distances,
            places=2,
            follows=follow("sqrt((flats - moved) ** 2 @ [1, 1])", flats=flats),
            mistakes=[
                Mistake("root-omitted", distances**2, "These are the squares of the distances."),
                Mistake(
                    "manhattan-distance",
                    abs(flats - moved).sum(axis=1),
                    "Euclidean distance is measured in a straight line, not along the axes.",
                ),
            ],
        ),
        "scaled": Choice(FLATS, scaled, shuffle=False, follows=follow("argmin(distances)")),
        "before": before,
        "flats": flats,
    }
