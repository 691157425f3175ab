from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np

from grader.questions import Mistake, Number, require

SUBSETS = [subset for size in range(5) for subset in combinations(range(4), size)]


def named(columns: Iterable[int]) -> str:
    return "".join("ABCD"[column] for column in sorted(columns)) or "none"


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # All different, so no step is a tie. Larger subsets tend to do better.
    ranks = np.argsort(np.argsort([min(len(subset), 2.5) + rng.normal(scale=0.5) for subset in SUBSETS[1:]]))
    levels = np.sort(rng.choice(np.arange(56, 95), size=len(ranks), replace=False))
    accuracies = dict(zip(map(named, SUBSETS), np.append(50, levels[ranks]) / 100, strict=True))
    sizes = rng.choice(np.arange(10, 70, 5), size=4, replace=False) / 100
    return {
        "accuracies": accuracies,
        "correlations": sizes * rng.permutation([1, 1, -1, -1]),
        "features": rng.integers(10, 31),
        "rounds": rng.integers(3, 6),
    }


def solve(
    reference: Any, accuracies: dict[str, float], correlations: np.ndarray, features: int, rounds: int
) -> dict[str, Any]:
    def score(columns: Iterable[int]) -> float:
        return accuracies[named(columns)]

    strongest = reference.filter_select(correlations, 2)
    added, left = reference.forward_selection(score, 4, 4), reference.backward_elimination(score, 4, 1)
    require(len(added) > 1 and len(left) < 4 and len({named(strongest), named(added), named(left)}) == 3)

    def accuracy(columns: Iterable[int], mistakes: list[Mistake]) -> Number:
        # It is read from the table, where the next value may be only 0.01 away.
        return Number(score(columns), places=2, tolerance=0.001, mistakes=mistakes)

    best = max(accuracies.values())
    greedy = Mistake("best-of-all-subsets", best, "A greedy search sees only the subsets one step away.")
    return {
        "filtered": accuracy(
            strongest,
            [
                Mistake(
                    "negative-scores-ignored",
                    score(np.argsort(correlations)[2:]),
                    "A negative correlation is as useful as a positive one of the same size.",
                )
            ],
        ),
        "forward": accuracy(added, [greedy] * (score(added) < best)),
        "backward": accuracy(left, [greedy] * (score(left) < best)),
        "fits": Number(
            sum(range(features, features - rounds, -1)),
            places=0,
            mistakes=[Mistake("chosen-features-retried", features * rounds, "A chosen feature is not tried again.")],
        ),
        "strongest": named(strongest),
        "paths": {
            "Forward selection": [named(added[:size]) for size in range(len(added) + 1)],
            "Backward elimination": [
                named(reference.backward_elimination(score, 4, size)) for size in range(4, len(left) - 1, -1)
            ],
        },
    }
