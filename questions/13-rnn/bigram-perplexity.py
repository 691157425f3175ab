from typing import Any

import numpy as np
from _ngrams import TOKENS, V, bigram_score

from grader.questions import Choice, follow, require

VERDICTS = ["The bigram model does.", "The uniform model does.", "They do equally well."]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    counts = rng.choice([0, 1, 2, 3, 5, 6, 8], size=(V, V - 1))
    require((counts[1:].sum(axis=1) <= counts.sum(axis=0)).all())  # A token is followed no more often than it occurs.
    words = rng.choice(TOKENS[1:], 3)
    require(len(set(words)) > 1)  # Or two of the three answers are the same one.
    return {
        "names": list(TOKENS),
        "counts": counts,
        "k": float(rng.choice([0.5, 1, 2])),
        "words": " ".join(words),
    }


def solve(reference: Any, counts: np.ndarray, k: float, words: str) -> dict[str, Any]:
    by_context = {(token,): np.append(0, row) for token, row in enumerate(counts)}
    score = bigram_score(reference, by_context, [TOKENS.index(word) for word in words.split()], k)
    perplexity = score["perplexity"].value
    require(abs(perplexity - V) > 0.1 and perplexity < 10)
    return score | {"verdict": Choice(VERDICTS, VERDICTS[perplexity > V], follows=follow(f"perplexity > {V}"))}
