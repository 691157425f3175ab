from typing import Any

import numpy as np
from _statements import twins

from grader.questions import Choice

# Each true statement has a false twin, and a paper shows at most one of the two.
TWINS = {
    f"{start} {true}.": f"{start} {false}."
    for start, true, false in [
        ("$k$-NN is", "an instance-based method", "a parametric method"),
        ("Raising $k$ tends to give", "more bias and less variance", "less bias and more variance"),
        ("With Gaussian weights, a wider kernel tends to give", "a smoother fit", "a rougher fit"),
        ("If no two inputs are equal, the training error of 1-NN is always", "zero", "its leave-one-out error"),
        (
            "$k$-NN regression by the mean",
            "never predicts above the largest training target",
            "can predict above the largest training target",
        ),
        (
            "One wild target among five neighbours tends to move their",
            "mean more than their median",
            "median more than their mean",
        ),
        (
            "With equal weights, an odd $k$ rules out tied votes for",
            "two classes, but not for three",
            "two classes, and for three too",
        ),
        (
            "Ranking by squared Euclidean distance, instead of the distance, finds",
            "the same neighbours",
            "different neighbours",
        ),
        ("With Euclidean distance, the boundary of 1-NN in the plane is made of", "straight pieces", "circular arcs"),
        (
            "Rotating all points about the origin",
            "keeps their Euclidean neighbours",
            "can change their Euclidean neighbours",
        ),
        ("With ten intervals along each of $d$ features, a grid has", "$10^d$ cells", "$d^{10}$ cells"),
        ("In 100 dimensions, most of a cube's volume lies close to its", "surface", "centre"),
        (
            "If all training examples vote with equal weights, the prediction",
            "is the same for every query",
            "varies from query to query",
        ),
        ("With two classes, the boundary of 1-NN", "can have many separate parts", "is always connected"),
    ]
}
POOL = twins(TWINS)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    rows, features, queries = rng.choice([2, 3, 4, 5, 10], size=3, replace=False)
    k, work = rng.choice([3, 5, 7]), rows * features * queries
    too_low = [rows * queries, features * queries, rows * features, rows + features + queries]
    too_high = [work * rows, work * features, work * queries, work * k]
    # Drawn, or the right factor would always be the middle one.
    others = rng.choice(too_low + too_high, size=3, replace=False).tolist()
    return {"claims": POOL.draw(rng), "k": k, "rows": rows, "features": features, "queries": queries, "others": others}


def solve(claims: list[str], rows: int, features: int, queries: int, others: list[int]) -> dict[str, Any]:
    work = rows * features * queries
    return {
        "statements": POOL.answer(claims),
        "cost": Choice(list(map(str, [work, *others])), str(work)),
        "verdicts": POOL.explained(claims),
    }
