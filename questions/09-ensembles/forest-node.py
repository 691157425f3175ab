from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, largest, require


def draw(rng: np.random.Generator, reference: Any) -> dict[str, Any]:
    features, positives = rng.integers(5, 8), rng.integers(7, 14)
    totals = np.array([positives, 20 - positives])
    # Small sides are common, since they are where gain and gain ratio part ways.
    left = rng.integers([0, totals[1] // 3], [3, totals[1]], size=(features, 2), endpoint=True)
    splits = [rng.permutation([side, totals - side]) for side in left]
    return {
        "names": [f"$x_{feature + 1}$" for feature in range(features)],
        "sizes": np.sum(splits, axis=2),
        "gains": np.round([reference.of("05-trees").information_gain(split) for split in splits], 2),
        "drawn": np.sort(rng.choice(features, 2, replace=False)),
        "nodes": rng.integers(2, 6),
    }


def solve(
    reference: Any, names: list[str], sizes: np.ndarray, gains: np.ndarray, drawn: np.ndarray, nodes: int
) -> dict[str, Any]:
    require(gains[drawn].min() >= 0.1)
    information = np.array([reference.entropy(np.repeat([0, 1], sides)) for sides in sizes])
    ratios = gains / information
    chosen, best = largest({feature: ratios[feature] for feature in drawn}), ratios.argmax()
    require(ratios[best] > ratios[chosen] + 0.01 and information[drawn].max() < 1)
    features = len(names)
    return {
        "ratios": Number(
            ratios[drawn],
            mistakes=[
                Mistake("plain-gain", gains[drawn], "These are the gains themselves. What is a gain divided by?"),
                Mistake("natural-logarithm", ratios[drawn] / np.log(2), "Bits take logarithms to base 2."),
            ],
        ),
        "chosen": Choice(
            names,
            names[chosen],
            shuffle=False,
            follows=follow("where(ratios[0] > ratios[1], drawn[0], drawn[1])", drawn=drawn),
            mistakes=[Mistake("listed-features-ignored", names[best], "Which features can this node see?")],
        ),
        "chance": Number(
            1 - (1 - 2 / features) ** nodes,
            mistakes=[
                Mistake("features-once-per-tree", 2 / features, "Each node makes a draw of its own."),
                Mistake(
                    "features-with-replacement",
                    1 - (1 - 1 / features) ** (2 * nodes),
                    "A node cannot draw the same feature twice.",
                ),
            ],
        ),
        "split_information": information[drawn],
    }
