from typing import Any

import numpy as np

from grader.questions import Rubric

SCENARIOS = [
    ("computer programs", "the kind of a closing bracket", "the opening bracket"),
    ("web pages", "the name in a closing tag", "the name in the opening tag"),
    ("letters", "the choice of a closing phrase", "the greeting"),
    ("melodies", "the last note of a phrase", "its first note"),
]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    scenario = dict(zip(["texts", "target", "clue"], SCENARIOS[rng.integers(len(SCENARIOS))], strict=True))
    return scenario | {"gap": rng.integers(14, 25), "n": rng.integers(3, 7), "span": rng.integers(5, 11)}


def solve(gap: int, n: int, span: int) -> dict[str, Any]:
    criteria = {
        f"The n-gram model sees only the last {n - 1} tokens, and the clue lies outside them": 1,
        "The clue is always in an earlier chunk, and no gradient crosses chunks to teach the network to keep it": 1,
        "Contexts that long are hardly ever seen twice, so their counts are zero or unreliable": 1,
        f"Lets the gradient go back over the gap of {gap}, as with chunks longer than that or with no truncation": 1,
    }
    model = f"""
        The n-gram model sees only the last {n - 1} tokens, so a clue {gap} tokens back cannot affect it. The Elman
        network's state could carry the clue, but with chunks of {span} steps the clue is always read in an earlier
        chunk than the prediction. No gradient crosses between chunks, so that error never teaches it to store the clue.

        The n-gram model would need n to be at least {gap + 1}. The number of contexts grows exponentially with n, so
        nearly every context in new text would be unseen. For the network, use chunks well over {gap} steps long, or do
        not truncate. The gradient can then reach the clue, although it may be small when it does.
    """
    return {"explanation": Rubric(criteria, model)}
